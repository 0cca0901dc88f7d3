// "Last time…", above the stage, until it is dismissed or play has begun again.
import { byId, hear, on, onHtmx, preferences } from "./page.js";
import "./zone.js";

const { base, seat } = document.body.dataset;
const DISMISSED = `last-time:${base}:${seat}`;
const opening = { ...byId("sync").dataset };

// It must not stand between a player and their move, or show words that have been blanked.
function check() {
  const card = document.querySelector(".last-time"), { step, blanked } = byId("sync").dataset;
  if (!card) return;
  const passed = step !== opening.step && !card.matches(":focus-within");
  if (passed || blanked !== opening.blanked || card.dataset.until === preferences.get(DISMISSED)) card.remove();
}

on("click", "#last-time button", () => {
  preferences.set(DISMISSED, byId("last-time").dataset.until);
  document.querySelector(".stage").focus();
  check();
});
onHtmx("after:swap", check);
