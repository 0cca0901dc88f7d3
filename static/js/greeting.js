// "Last time…", above the stage, until it is dismissed or play has begun again.
import { fetchPartial, hear, on, parse, preferences } from "./page.js";
import "./zone.js";

const { base, seat } = document.body.dataset;
const DISMISSED = `last-time:${base}:${seat}`;

async function greet() {
  const response = await fetchPartial("archive/last-time").catch(() => null);
  const card = response?.status === 200 && parse(await response.text()).firstElementChild;
  if (card && card.dataset.chapter !== preferences.get(DISMISSED)) document.querySelector(".pane.stage").prepend(card);
}

on("click", "#last-time button", (button) => {
  const card = button.closest("#last-time");
  preferences.set(DISMISSED, card.dataset.chapter);
  card.closest(".pane").focus();
  card.remove();
});

// It must not stand between a player and their move.
hear("pushed", () => {
  const card = document.getElementById("last-time");
  const step = document.getElementById("sync").dataset.step;
  if (card && step !== openingStep && !card.matches(":focus-within")) card.remove();
});

const openingStep = document.getElementById("sync").dataset.step;
if (!document.body.classList.contains("stream")) greet();
