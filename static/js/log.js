// The log follows new lines only while it is at its end, and reads Turns and results aloud once.
import { all, byId, emit, hear, onHtmx } from "./page.js";
import { swap } from "./requests.js";

const SPOKEN = ".turn, .result, .heading, .concession, .narration, .incoming";
const KEPT = 400;

const scroll = byId("scroll");
let following = true, fromEnd;

function follow() {
  if (following) scroll.scrollTop = scroll.scrollHeight;
}

/** In the reader's zone. Talk always has its time, and other lines when the minute has changed. */
function showTimes() {
  let minute;
  for (const time of all("#lines time")) {
    if (!time.firstChild) {
      const at = new Date(time.dateTime), today = at.toDateString() === new Date().toDateString();
      time.textContent = at.toLocaleString([], { hour: "numeric", minute: "2-digit", ...(!today && { day: "numeric", month: "short" }) });
    }
    time.hidden = minute === (minute = time.dateTime.slice(0, 16)) && !time.parentNode.matches(".chat, .narration, .whisper");
  }
}

export async function mergeLines(list) {
  const lines = byId("lines"), last = Number(lines.lastElementChild?.dataset.seq ?? 0);
  const sent = all("[data-seq]", list), fresh = sent.filter((line) => line.dataset.seq > last);
  if ("merge" in list.dataset) {
    for (const line of sent) byId(line.id)?.replaceWith(line);
    lines.append(...fresh);
    if (following) trim(lines);
  } else await swap(lines, list.outerHTML, "outerHTML");
  showTimes();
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
  showTimes();
  scroll.scrollTop = scroll.scrollHeight - fromEnd;
  scroll.focus({ preventScroll: true });
});
hear("spoke", () => follow((following = true)));

scroll.addEventListener("scroll", () => {
  if (scroll.clientHeight) following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40;
});
showTimes();
new ResizeObserver(follow).observe(scroll);
document.fonts.ready.then(follow);
