// One key for each of the commonest controls. The controls name their own keys, in aria-keyshortcuts.
import { focusMove } from "./focus.js";
import { byId, on, preferences } from "./page.js";

byId("shortcuts-on").checked = preferences.get("shortcuts") !== "off";
on("change", "#shortcuts-on", (box) => preferences.set("shortcuts", box.checked ? "on" : "off"));

/** In a layout with no Latin letters, a key goes by its place on the keyboard. */
function nameOf({ key, code, shiftKey }) {
  if (code === "Slash" && ".,".includes(key)) return shiftKey ? "?" : "/";
  return (/^[^\0-\x7f]$/.test(key) ? code.replace("Key", "") : key).toLowerCase();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  if (event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (!byId("shortcuts-on").checked) return;
  const key = nameOf(event), control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (key === "m") focusMove();
  else if (control?.matches("input, textarea")) control.focus();
  else if (control) control.click();
  else return;
  event.preventDefault();
});
