// What is typed survives a reload or a dropped connection, until it has been sent.
import { drafts, hear, on } from "./page.js";

const seen = new WeakMap();

function restore() {
  for (const field of document.querySelectorAll("[data-draft]")) {
    if (seen.get(field) === field.id) continue;
    seen.set(field, field.id);
    const draft = drafts.get(field.id);
    if (draft === null) continue;
    field.value = draft;
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

on("input", "[data-draft]", (field) => drafts.set(field.id, field.value === field.defaultValue ? null : field.value));

hear("sent", ({ form, typed }) => {
  for (const [field, value] of typed) {
    if (!("draft" in field.dataset)) continue;
    // Someone quick may already be typing their next line.
    const rest = field.value.startsWith(value) ? field.value.slice(value.length) : field.value;
    field.value = rest || field.defaultValue;
    drafts.set(field.id, rest || null);
  }
  form.closest("details.action")?.removeAttribute("open");
});

hear("swapped", restore);
restore();
