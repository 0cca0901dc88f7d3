// Controls keep their places under a hand: a push waits for a press to end, and the pane scrolls to make up for it.
import { all, byId, hear, on } from "./page.js";

const LONGEST_PRESS = 1500, LINGERS = 2000;
let lift, hand = {}, held;
export let handLifted;

on("pointerdown", "button, summary", () => (handLifted = new Promise((resolve) => setTimeout((lift = resolve), LONGEST_PRESS))));
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => lift && setTimeout(lift, 50));

const release = () => all(".holding").forEach((pane) => pane.classList.remove("holding"));
const step = () => byId("sync").dataset.step;
export const scrollerOf = (pane) => (getComputedStyle(pane).overflowY === "auto" ? pane : pane.parentElement);

for (const type of ["pointerdown", "pointermove"]) {
  addEventListener(type, ({ target }) => {
    const control = target.closest?.(".pane :is(button, summary)");
    if (control) hand = { anchor: control.parentNode.closest("[id]"), pane: control.closest(".pane"), at: Date.now() };
    else if (target.closest?.(".pane, .topbar") && !hand.pane?.contains(target)) release((hand = {}));
  });
}

hear("pushing", () => {
  held = Date.now() - hand.at < LINGERS && hand.anchor?.isConnected && { ...hand, top: hand.anchor.getBoundingClientRect().top, step: step() };
});
hear("pushed", () => {
  if (!held || !held.anchor.offsetParent || held.step !== step()) return release();
  const scroller = scrollerOf(held.pane), moved = held.anchor.getBoundingClientRect().top - held.top;
  if (scroller.scrollTop + moved > scroller.scrollHeight - scroller.clientHeight) scroller.classList.add("holding");
  scroller.scrollTop += moved;
});
