// The archive's pages. They are plain links and forms; this keeps what was typed if a form is refused.
import { on } from "./page.js";
import { refusalIn, refuse } from "./refusal.js";
import { zone, zoneIsNew } from "./zone.js";

if (zoneIsNew && zone !== document.querySelector("[data-zone]").dataset.zone) location.reload();

on("click", "[data-print]", () => print());

on("submit", "form[method=post]", async (form, event) => {
  event.preventDefault();
  const button = event.submitter;
  if (button.disabled) return;
  button.disabled = true;
  const request = { method: "POST", body: new URLSearchParams(new FormData(form)), headers: { "HX-Request": "true" } };
  const response = await fetch(form.action, request).catch(() => null);
  if (!response?.ok) {
    button.disabled = false;
    const html = response ? await response.text() : "";
    refuse(refusalIn(html) ?? "The server could not be reached. Try again in a moment.", button);
  } else if (form.dataset.done) button.textContent = form.dataset.done;
  else location.reload();
});
