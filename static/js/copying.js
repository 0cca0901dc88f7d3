// Buttons that copy a link.
import { byId, on } from "./page.js";

/** The clipboard API needs HTTPS, and a game on the local network has none. */
export const copy = (text) => navigator.clipboard?.writeText(text).then(() => true, () => false);

on("click", "[data-copy]", async (button) => {
  const field = byId(button.dataset.copy);
  field.select();
  button.textContent = (await copy(field.value)) || document.execCommand("copy") ? "Copied" : "Copy it by hand";
});
