// A refusal appears beside its control. It floats above the page, so that no push can wipe it.
import { byId, parse } from "./page.js";

const note = byId("refusal");
const MARGIN = 8;

/** The server's own words, if it was the one to refuse. */
export const refusalIn = (html) => parse(html).querySelector(".refusal")?.textContent;

export function refuse(text, control, place = control.getBoundingClientRect()) {
  dismiss();
  if (control.isConnected && control.checkVisibility()) place = control.getBoundingClientRect();
  // Outside an open dialog everything is inert, and a screen reader would not hear it.
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  note.showPopover();
  note.textContent = text;
  const below = place.bottom + MARGIN + note.offsetHeight < innerHeight;
  note.style.left = `${Math.max(MARGIN, Math.min(place.left, innerWidth - note.offsetWidth - MARGIN))}px`;
  note.style.top = `${Math.max(MARGIN, below ? place.bottom + MARGIN : place.top - MARGIN - note.offsetHeight)}px`;
}

export function dismiss() {
  if (note.matches(":popover-open")) note.hidePopover();
  note.textContent = "";
  document.body.append(note);
}

for (const type of ["pointerdown", "keydown", "wheel"]) {
  document.addEventListener(type, () => note.textContent && dismiss(), { capture: true, passive: true });
}

// A button that is not allowed says why when it is pressed.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[aria-disabled]");
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    refuse(button.title, button);
  },
  { capture: true },
);
