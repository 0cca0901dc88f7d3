// "Last time…", above the stage, until it is dismissed or play has begun again.
import { byId, fetchPartial, hear, on, parse, preferences } from "./page.js";
import "./zone.js";

const { base, seat } = document.body.dataset;
const DISMISSED = `last-time:${base}:${seat}`;
const step = () => byId("sync").dataset.step;
const openingStep = step();

async function greet() {
  const response = await fetchPartial("archive/last-time").catch(() => null);
  const card = response?.status === 200 && parse(await response.text()).firstElementChild;
  if (card && card.dataset.until !== preferences.get(DISMISSED)) document.querySelector(".pane.stage").prepend(card);
}

on("click", "#last-time button", (button) => {
  const card = button.closest("#last-time");
  preferences.set(DISMISSED, card.dataset.until);
  card.closest(".pane").focus();
  card.remove();
});

// It must not stand between a player and their move.
hear("pushed", () => {
  const card = byId("last-time");
  if (card && step() !== openingStep && !card.matches(":focus-within")) card.remove();
});

if (!document.body.classList.contains("stream")) greet();
