// Several seats side by side: the tabs pick whose phone shows, and the hint follows play.
import { all, byId, emit, on, onHtmx } from "./page.js";
import "./requests.js";

const frames = all("iframe"), tabs = all(".seat-tabs button");

on("click", ".seat-tabs button", (chosen) => {
  for (const tab of tabs) tab.ariaPressed = tab === chosen;
  for (const frame of frames) frame.classList.toggle("shown", frame.dataset.seat === chosen.dataset.seat);
});

function markAwaited() {
  const awaited = byId("hint").dataset.awaited.split(" ");
  for (const tab of tabs) tab.classList.toggle("awaited-seat", awaited.includes(tab.dataset.seat));
}

const passOn = () => emit("pushed");
for (const frame of frames) {
  const listen = () => frame.contentDocument.addEventListener("concede:pushed", passOn);
  frame.addEventListener("load", listen);
  listen();
}
onHtmx("after:swap", markAwaited);
markAwaited();
