// A phone shows one pane at a time, with the log's latest news under it.
import { all, byId, hear, on } from "./page.js";

const NEWS = ".line:is(.chat, .narration, .result, .plain, .concession):not(:has(s))";
const panes = document.querySelector(".panes");

/** What a line says, without its time, face or button. */
export const wordsOf = (line) => (line ? all(":scope > :is(b, .words)", line).map((one) => one.textContent).join(" ") : "");

function show(tab) {
  if (tab === "log") panes.classList.remove("unread");
  if (panes.dataset.tab === tab) return;
  panes.dataset.tab = tab;
  panes.scrollTop = 0;
  for (const button of all(".tabs > button")) button.ariaPressed = button.dataset.show === tab;
  follow();
}

function follow() {
  panes.classList.toggle("glancing", Boolean(panes.dataset.tab === "table" && byId("waiting") && byId("latest")));
  const place = document.querySelector(".strip [aria-current]");
  if (place) place.parentElement.scrollLeft = place.offsetLeft - innerWidth / 3;
  if (byId("latest")) byId("latest").textContent = wordsOf(all(NEWS, byId("lines")).at(-1));
}

on("click", "[data-show]", (button) => show(button.dataset.show));
on("click", ".glancing #map-form", () => matchMedia("(max-width: 899px)").matches && show("scene"));
hear("acting", () => show("table"));
hear("lines", (lines) => panes.dataset.tab !== "log" && lines.some((line) => line.matches(".chat, .narration")) && panes.classList.add("unread"));
hear("pushed", follow);
follow();
