// Small helps in the character editor, the conflict's set-up and the offer.
import { all, byId, emit, on, onHtmx } from "./page.js";

/** A blank row, with the field of this name if one is given. */
export function addRow(within, name) {
  const [, list, number = Date.now()] = name?.match(/^(\w+)\.(\d+)/) ?? [];
  const template = all("template", within).find((one) => !name || one.innerHTML.includes(`"${list}.__n__`));
  template?.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__n__", number));
  return template?.previousElementSibling;
}

on("click", "[data-add-row]", (button) => addRow(button.closest("[data-rows]")).querySelector("input").focus());

on("click", "[data-remove-row]", (button) => {
  const { form } = button, row = button.closest("[data-row]");
  noteLoad(form);
  row.closest("[data-rows]").querySelector("[data-add-row]").focus();
  emit("removing", row);
  row.remove();
  form.dispatchEvent(new Event("input", { bubbles: true }));
});

// Some phones' number pads have no minus.
on("click", "[data-sign]", ({ previousElementSibling: field }) => {
  field.value = -field.value || (field.value ? 0 : -1);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

// Each Load carried lowers Maximum Stamina, so a change of Load comes with the offer to adjust it.
const loads = new WeakMap();
const totalLoad = (form, key) => [...form.querySelectorAll(".load input")].reduce((sum, field) => sum + Number(field[key]), 0);

function noteLoad(form) {
  if (!loads.has(form)) loads.set(form, totalLoad(form, "defaultValue"));
}

on("input", "form:has(#load-changed)", (form) => {
  noteLoad(form);
  const notice = byId("load-changed");
  const [maximum, stamina] = [byId("max-stamina"), byId("stamina")];
  const change = totalLoad(form, "value") - loads.get(form);
  const adjusted = Math.max(0, Number(maximum.value || stamina.value) - change);
  notice.hidden = !change || !stamina.value;
  notice.firstElementChild.textContent = `Load is ${change > 0 ? "up" : "down"} by ${Math.abs(change)}.`;
  notice.lastElementChild.textContent = `Make the Maximum ${adjusted}`;
  notice.lastElementChild.onclick = () => {
    maximum.value = adjusted;
    stamina.value = Math.min(stamina.value, adjusted);
    loads.set(form, totalLoad(form, "value"));
    notice.hidden = true;
  };
});

function nameParties() {
  for (const option of document.querySelectorAll("[data-named-by]")) option.textContent = byId(option.dataset.namedBy).value;
}

on("input", ".setup", nameParties);
onHtmx("after:swap", nameParties);

on("change", "[data-insert]", (choice) => {
  const field = byId(choice.dataset.into);
  if (field.value.includes(choice.dataset.insert)) return;
  const gap = /\S$/.test(field.value.slice(0, field.selectionStart)) ? " " : "";
  field.setRangeText(`${gap}${choice.dataset.insert} `, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
