// When a push takes away the control that had the focus, the keyboard goes on to the next thing to do.
import { hear, onHtmx } from "./page.js";
import { scrollerOf } from "./steady.js";

const CONTROL = ":is(button, input:not([type=hidden]), textarea, summary):not(.term, [aria-disabled])";
let held = null;
let byKeyboard = false;

export function focusMove({ typing = true } = {}) {
  const prompt = ["#acting .prompt", ".stage .urgent", "#controls .prompt"].map((where) => document.querySelector(where)).find(Boolean);
  const control = typing && prompt?.querySelector(CONTROL);
  (control || document.querySelector(".stage")).focus({ preventScroll: !control });
}

addEventListener("keydown", () => (byKeyboard = true), { capture: true });
addEventListener("pointerdown", () => (byKeyboard = false), { capture: true });

hear("pushing", () => (held = document.activeElement.closest(".stage") && document.activeElement));
hear("pushed", () => {
  if (held && document.activeElement === document.body && !document.querySelector("dialog[open]")) focusMove({ typing: byKeyboard });
});
hear("acting", () => focusMove({ typing: byKeyboard }));

// A new scene, handout, offer, result or question may be off the screen, on a phone or under a long Roll. Unless someone is typing,
// go back to the top of the stage, and down from there only as far as shows how the question begins.
const BEGINNING = 170;
const NEWS = [".scene-head details", ".handout", ".concession", ".verdict", ".outcome", "#controls .urgent"];
const news = () => NEWS.map((what) => document.querySelector(`.stage ${what}`)?.closest("[id]").id);
let seen = news();

hear("pushed", () => {
  const [before, now] = [seen, news()];
  seen = now;
  if (!now.some((id, index) => id && id !== before[index])) return;
  if (!document.activeElement.matches("input:not([type=checkbox]), textarea, select")) showQuestion();
});

function showQuestion() {
  const stage = document.querySelector(".stage"), scroller = scrollerOf(stage);
  if (scroller !== stage && scroller.dataset.tab !== "table") return;
  scroller.scrollTop = 0;
  const question = stage.querySelector("#controls .urgent")?.getBoundingClientRect();
  const most = isArriving() ? scroller.clientHeight : BEGINNING;
  if (question) scroller.scrollTop = question.top + Math.min(question.height, most) - scroller.getBoundingClientRect().bottom;
}

// From a notification, all of the question is shown. It is kept there while the page catches up, until the first touch.
const ARRIVING = 10_000;
let arrivedAt = 0;
const isArriving = () => Date.now() - arrivedAt < ARRIVING;

hear("arrived", () => {
  arrivedAt = Date.now();
  showQuestion();
});
onHtmx("after:swap", () => isArriving() && showQuestion());
for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => (arrivedAt = 0), { capture: true, passive: true });
