// When a push takes away the control that had the focus, the keyboard goes on to the next thing to do.
import { byId, hear } from "./page.js";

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
  if (held && document.activeElement === document.body && !byId("dialog").open) focusMove({ typing: byKeyboard });
});
hear("acting", () => focusMove({ typing: byKeyboard }));

// A new question may be below the fold, on a phone or under a long Roll. Bring it up, unless someone is typing.
let asked = document.querySelector("#controls .urgent")?.id;
hear("pushed", () => {
  const prompt = document.querySelector("#controls .urgent");
  if (prompt && prompt.id !== asked && !document.activeElement.matches("input, textarea, select")) {
    byId("board").scrollIntoView({ block: "nearest" });
    prompt.scrollIntoView({ block: "nearest" });
  }
  asked = prompt?.id;
});
