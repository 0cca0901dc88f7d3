// Several seats side by side: the tabs pick whose phone shows, and the hint follows play.
import { byId, fetchPartial, on, swap } from "./page.js";

const frames = [...document.querySelectorAll("iframe")];
const tabs = [...document.querySelectorAll(".seat-tabs button")];

on("click", ".seat-tabs button", (chosen) => {
  for (const tab of tabs) tab.ariaPressed = tab === chosen;
  for (const frame of frames) frame.classList.toggle("shown", frame.dataset.seat === chosen.dataset.seat);
});

function markAwaited() {
  const awaited = byId("hint").dataset.awaited.split(" ");
  for (const tab of tabs) tab.classList.toggle("awaited-seat", awaited.includes(tab.dataset.seat));
}

let latest = 0;
async function refresh() {
  const turn = ++latest;
  const response = await fetchPartial("hint").catch(() => null);
  const html = response?.ok && (await response.text());
  if (html && turn === latest) await swap(byId("hint"), html, "outerMorph");
  markAwaited();
}

const listen = () => frames[0].contentDocument.addEventListener("concede:pushed", refresh);
frames[0].addEventListener("load", listen);
listen();
markAwaited();
