// Menus and definitions: small dialogs that are in the page already, and close at a tap anywhere else.
import { byId, on } from "./page.js";

on("click", "[data-opens]", (button) => {
  button.closest("dialog.light")?.close();
  byId(button.dataset.opens).showModal();
});

on("click", "dialog.light", (dialog, { target, clientX: x, clientY: y }) => {
  const box = dialog.getBoundingClientRect();
  if (target === dialog ? x < box.left || x > box.right || y < box.top || y > box.bottom : target.closest("a")) dialog.close();
});
