// One gesture gives one move. The second half of a double tap must not land on whatever has slid under it.
import { all, kept, on, onHtmx, stop } from "./page.js";

const DOUBLE_TAP = 1000, FINGER = 28;
const [last, save] = kept("tap", "tab"); // a tap can load the next page, too
const root = document.documentElement;
let repeater, timer, lastKey, keyedAt = 0;

function cover(until) {
  last.until = until;
  save();
  for (const [side, at] of Object.entries(last.spot ?? {})) root.style.setProperty(`--tap-${side}`, `${at}px`);
  root.classList.toggle("tapped", until > Date.now() && !repeater);
  clearTimeout(timer);
  timer = setTimeout(() => root.classList.remove("tapped"), until - Date.now());
}

function isSecondTap({ clientX: x, clientY: y }) {
  const { left, right, top, bottom } = last.spot ?? {};
  return Date.now() < last.until && x >= left && x <= right && y >= top && y <= bottom;
}

function tapped(event) {
  const control = event.target.closest("button, summary, a");
  if (isSecondTap(event) && !(repeater && control?.value === repeater.value && control.matches("[data-repeats]"))) {
    stop(event);
    // Push and the steppers count each tap, even if they have moved.
    if (repeater) all("[data-repeats]").find((one) => one.value === repeater.value)?.click();
  } else if (control) {
    const box = control.getBoundingClientRect(), { clientX: x, clientY: y } = event;
    repeater = control.matches("[data-repeats]") && { value: control.value };
    last.spot = {
      left: Math.max(box.left - 4, x - FINGER), right: Math.min(box.right + 4, x + FINGER),
      top: Math.max(box.top - 4, y - FINGER), bottom: Math.min(box.bottom + 4, y + FINGER),
    };
    cover(Date.now() + DOUBLE_TAP);
  }
}

addEventListener("click", (event) => {
  if (event.detail) tapped(event);
  else if (!event.target.closest("[data-repeats]")) keyedAt = Date.now();
}, true);
addEventListener("mousedown", (event) => !repeater && isSecondTap(event) && event.preventDefault(), true);
addEventListener("wheel", () => cover(0), { passive: true });
// On a slow line the page changes later, and an impatient tap comes later too.
onHtmx("finally:request", (ctx) => ctx.sourceEvent.submitter && !repeater && last.until > ctx.sentAt && cover(Math.max(last.until, Date.now() + 400)));

addEventListener("input", () => (lastKey = null));
addEventListener("keydown", (event) => {
  if (event.isComposing || event.keyCode === 229) return event.stopImmediatePropagation();
  const typing = event.target.matches("textarea") || (event.target.matches("input") && event.key !== "Enter");
  const presses = event.key === "Enter" || event.key.length === 1;
  if (presses && !typing && event.key === lastKey && Date.now() - keyedAt < DOUBLE_TAP) return stop(event);
  if (event.key !== lastKey) keyedAt = 0;
  else if (presses && !typing && event.repeat) return stop(event);
  lastKey = event.key;
}, true);

// Enter in a field presses a form's only button, or the one marked for it. It never picks among several.
// In a form of several steps it moves on, so that a phone's Go key does not send the first step alone.
on("keydown", "form[hx-post] input", ({ form }, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  keyedAt = Date.now();
  if ("steps" in form.dataset) {
    const fields = all("input, select, textarea, .primary", form).filter((one) => one.offsetParent && one.type !== "file");
    return fields[fields.indexOf(event.target) + 1].focus();
  }
  const buttons = [...form.elements].filter((one) => one.type === "submit" && one.offsetParent);
  const meant = buttons.length === 1 ? buttons[0] : buttons.find((one) => "enter" in one.dataset);
  if (meant) meant.click();
  else buttons[0]?.focus();
});

// A form that loads a page is sent once. Someone who stopped the page from loading can try again after a while.
const release = () => all("form[method=post] [aria-busy]").forEach((button) => button.removeAttribute("aria-busy"));
on("submit", "form[method=post]", (form, event) => {
  if (event.defaultPrevented) return;
  if (form.querySelector("[aria-busy]")) return event.preventDefault();
  event.submitter?.setAttribute("aria-busy", "true");
  setTimeout(release, form.enctype.startsWith("multipart") ? 600_000 : 10_000);
});
on("change", "form[method=post]", release);
addEventListener("pageshow", release);

cover(last.until ?? 0);
