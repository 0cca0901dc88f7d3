// The log follows new lines only while it is at its end, and reads Turns and results aloud once.
import { all, byId, emit, hear, onHtmx } from "./page.js";
import { swap } from "./requests.js";

const SPOKEN = ".turn, .result, .heading, .concession";
const KEPT = 400;

const scroll = byId("scroll");
let following = true, fromEnd;

function follow() {
  if (following) scroll.scrollTop = scroll.scrollHeight;
}

export async function mergeLines(list) {
  const lines = byId("lines"), last = Number(lines.lastElementChild?.dataset.seq ?? 0);
  const sent = all("[data-seq]", list), fresh = sent.filter((line) => line.dataset.seq > last);
  if ("merge" in list.dataset) {
    for (const line of sent) byId(line.id)?.replaceWith(line);
    lines.append(...fresh);
    if (following) trim(lines);
  } else await swap(lines, list.outerHTML, "outerHTML");
  for (const line of sent) emit("line", line);
  emit("lines", fresh);
  const spoken = fresh.filter((line) => line.matches(SPOKEN)).slice(-8).map((line) => line.lastElementChild.textContent);
  if (spoken.length) byId("announcer").replaceChildren(Object.assign(document.createElement("p"), { textContent: spoken.join(" ") }));
  follow();
}

function trim(lines) {
  const earlier = byId("earlier");
  if (!earlier) return;
  while (lines.children.length > KEPT) earlier.nextElementSibling.remove();
  earlier.firstElementChild.setAttribute("hx-get", `log?before=${earlier.nextElementSibling.dataset.seq}`);
}

onHtmx("before:swap", () => (fromEnd = scroll.scrollHeight - scroll.scrollTop));
onHtmx("after:swap", ({ target }) => {
  if (target.id !== "earlier") return;
  scroll.scrollTop = scroll.scrollHeight - fromEnd;
  scroll.focus({ preventScroll: true });
});
hear("spoke", () => follow((following = true)));

scroll.addEventListener("scroll", () => {
  if (scroll.clientHeight) following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40;
});
new ResizeObserver(follow).observe(scroll);
document.fonts.ready.then(follow);
