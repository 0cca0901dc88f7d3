// One key for each of the commonest controls. The controls name their own keys, in aria-keyshortcuts.
import { focusMove } from "./focus.js";
import { byId, on, preferences } from "./page.js";

byId("shortcuts-on").checked = preferences.get("shortcuts") !== "off";
on("change", "#shortcuts-on", (box) => preferences.set("shortcuts", box.checked ? null : "off"));

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || byId("dialog").open) return;
  if (event.target.matches("input:not([type=checkbox]), textarea, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (!byId("shortcuts-on").checked) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (event.key === "m") focusMove();
  else if (control?.matches("input")) control.focus();
  else if (control) control.click();
  else return;
  event.preventDefault();
});
