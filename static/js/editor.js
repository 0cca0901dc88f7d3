// Small helps in the character editor, the conflict's set-up and the offer.
import { all, byId, emit, fill, on, onHtmx } from "./page.js";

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
  row.closest("[data-rows]").querySelector("[data-add-row]").focus();
  emit("removing", row);
  row.remove();
  form.dispatchEvent(new Event("input"));
});

// Some phones' number pads have no minus.
on("click", "[data-sign]", ({ previousElementSibling: field }) => {
  fill(field, -field.value || (field.value ? 0 : -1));
});

on("click", "[data-fills]", (button) => {
  for (const [id, value] of Object.entries(JSON.parse(button.dataset.fills))) fill(byId(id), value);
});

function nameParties() {
  for (const option of all("[data-named-by]")) option.textContent = byId(option.dataset.namedBy).value;
}

on("input", ".setup", nameParties, true);
onHtmx("after:swap", nameParties);

on("change", "[data-insert]", (choice) => {
  const field = byId(choice.dataset.into);
  if (field.value.includes(choice.dataset.insert)) return;
  const gap = /\S$/.test(field.value.slice(0, field.selectionStart)) ? " " : "";
  field.setRangeText(`${gap}${choice.dataset.insert} `, field.selectionStart, field.selectionEnd, "end");
  fill(field);
});
