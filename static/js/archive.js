// The archive's pages are plain links, and a few forms.
import "./drafts.js";
import "./menus.js";
import { hear, on } from "./page.js";
import "./requests.js";
import { zone, zoneIsNew } from "./zone.js";

if (zoneIsNew && zone !== document.querySelector("[data-zone]").dataset.zone) location.reload();

on("click", "[data-print]", () => print());
hear("sent", ({ button }) => (button?.dataset.done ? (button.textContent = button.dataset.done) : location.reload()));
