// A refusal appears beside its control. It floats above the page, so that no push can wipe it.
import { all, byId, on, stop } from "./page.js";

const note = byId("refusal");
const MARGIN = 8;

export function refuse(text, control, place = { left: 0, top: 0, bottom: 64 }) {
  if (control?.offsetParent) place = control.getBoundingClientRect();
  // Outside an open dialog everything is inert, and a screen reader would not hear it.
  const within = all("dialog[open]").at(-1) ?? document.body;
  if (note.parentNode !== within) within.append(note);
  if (note.textContent !== text) note.textContent = text;
  const below = place.bottom + MARGIN + note.offsetHeight < innerHeight;
  note.style.left = `${Math.max(MARGIN, Math.min(place.left, innerWidth - note.offsetWidth - MARGIN))}px`;
  note.style.top = `${Math.max(MARGIN, below ? place.bottom + MARGIN : place.top - MARGIN - note.offsetHeight)}px`;
}

export function dismiss() {
  note.textContent = "";
  document.body.append(note);
}

for (const type of ["pointerdown", "keydown", "wheel", "close"]) {
  document.addEventListener(type, (event) => {
    // The second half of a double tap is too soon to have read it.
    if (note.textContent && !(type === "pointerdown" && event.target.matches("body, dialog"))) dismiss();
  }, { capture: true, passive: true });
}

// A button that is not allowed says why when it is pressed.
on("click", "[aria-disabled]", (button, event) => {
  stop(event);
  refuse(button.title, button);
}, { capture: true });
