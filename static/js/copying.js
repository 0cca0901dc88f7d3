// Buttons that copy a link.
import { byId, on } from "./page.js";

on("click", "[data-copy]", async (button) => {
  const field = byId(button.dataset.copy);
  field.select();
  // The clipboard API needs HTTPS, and a game on the local network has none.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.textContent = copied || document.execCommand("copy") ? "Copied" : "Copy it by hand";
});
