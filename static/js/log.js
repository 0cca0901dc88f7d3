// The log follows new lines only while it is at its end, and reads Turns and results aloud once.
import { byId, fetchPartial, on, parse } from "./page.js";

const SPOKEN = ".turn, .result, .heading, .concession";
const KEPT = 400;

const scroll = byId("scroll");
const seqOf = (line) => Number(line.id.slice("line-".length));
let following = true;

function follow() {
  if (following) scroll.scrollTop = scroll.scrollHeight;
}

export function mergeLines(list) {
  const lines = byId("lines");
  const last = lines.lastElementChild ? seqOf(lines.lastElementChild) : 0;
  const fresh = [...list.children].filter((line) => seqOf(line) > last);
  if ("merge" in list.dataset) {
    for (const line of [...list.children]) byId(line.id)?.replaceWith(line);
    lines.append(...fresh);
    if (following) trim(lines);
  } else {
    lines.replaceWith(list);
  }
  const spoken = fresh.filter((line) => line.matches(SPOKEN)).slice(-8);
  if (spoken.length) {
    const words = document.createElement("p");
    words.textContent = spoken.map((line) => line.lastElementChild.textContent).join(" ");
    byId("announcer").replaceChildren(words);
  }
  follow();
}

function trim(lines) {
  const earlier = byId("earlier");
  if (!earlier) return;
  while (lines.children.length > KEPT) earlier.nextElementSibling.remove();
  earlier.firstElementChild.dataset.earlier = seqOf(earlier.nextElementSibling);
}

on("click", "[data-earlier]", async (button) => {
  const response = await fetchPartial(`log?before=${button.dataset.earlier}`).catch(() => null);
  if (!response?.ok) return;
  const lines = parse(await response.text());
  const fromEnd = scroll.scrollHeight - scroll.scrollTop;
  button.parentElement.replaceWith(lines);
  scroll.scrollTop = scroll.scrollHeight - fromEnd;
  scroll.focus({ preventScroll: true });
});

scroll.addEventListener("scroll", () => {
  if (scroll.clientHeight) following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40;
});
new ResizeObserver(follow).observe(scroll);
document.fonts.ready.then(follow);
