// A phone shows one pane at a time.
import { hear, on } from "./page.js";

const panes = document.querySelector(".panes");

function show(tab) {
  if (panes.dataset.tab === tab) return;
  panes.dataset.tab = tab;
  panes.scrollTop = 0;
  for (const button of document.querySelectorAll("[data-show]")) button.ariaPressed = button.dataset.show === tab;
}

on("click", "[data-show]", (button) => show(button.dataset.show));
hear("acting", () => show("table"));

const showTurn = () => {
  const place = document.querySelector(".strip [aria-current]");
  if (place) place.parentElement.scrollLeft = place.offsetLeft - innerWidth / 3;
};
hear("swapped", (part) => part.id === "headline" && showTurn());
showTurn();
