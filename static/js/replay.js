// Step, scrub or play. One request is out at a time, always for the latest moment asked for.
import { byId, fetchPartial, on, swap } from "./page.js";
import { refuse } from "./refusal.js";

const SHORTEST_PAUSE = 900, PAUSE_PER_LETTER = 22, LONGEST_PAUSE = 6000;
const UNREACHABLE = "That moment could not be fetched. Try again.";

const [back, play, forward, scrubber, share, dialog] = ["back", "play", "forward", "scrubber", "share", "dialog"].map(byId);
const shown = () => byId("moment").dataset;
const news = () => [...document.querySelectorAll(".heard.now .line")].map((line) => line.textContent).join(" ");

let queue = Promise.resolve(), scrubbedTo = null, playing = null, addressing;

/** `pick` names the moment once those before it have arrived, so that quick steps add up. */
const go = (pick) => (queue = queue.then(() => show(pick())).catch(reportError));

async function show(seq) {
  if (!seq) return;
  const response = await fetchPartial(`archive/replay/${seq}`).catch(() => null);
  if (!response?.ok) {
    pause();
    return refuse(UNREACHABLE, scrubber);
  }
  await swap(byId("moment"), await response.text(), "outerMorph");
  settle();
  byId("announcer").textContent = document.activeElement === scrubber ? "" : news();
  // Browsers refuse a flood of changes to the address.
  clearTimeout(addressing);
  addressing = setTimeout(() => history.replaceState(null, "", `${shown().seq}${location.search}`), 150);
}

function settle() {
  const { seq, first, last, previous, next } = shown();
  if (scrubbedTo === null) Object.assign(scrubber, { min: first, max: last, value: seq });
  scrubber.setAttribute("aria-valuetext", news());
  for (const [button, to, why] of [[back, previous, "This is the beginning."], [forward, next, "This is the latest moment."]]) {
    button.ariaDisabled = to ? null : "true";
    button.title = to ? "" : why;
  }
  share.lastElementChild.textContent = "Copy link";
}

function step(way) {
  pause();
  go(() => shown()[way]);
}

function pause() {
  playing = null;
  play.ariaLabel = "Play";
}

async function playOn() {
  const mine = (playing = {});
  const atEnd = () => !shown().next || Number(shown().next) > Number(shown().last);
  play.ariaLabel = "Pause";
  await go(() => (atEnd() ? shown().first : shown().next));
  while (playing === mine && !atEnd()) {
    const wait = Math.min(LONGEST_PAUSE, SHORTEST_PAUSE + PAUSE_PER_LETTER * news().length);
    await new Promise((resolve) => setTimeout(resolve, wait));
    if (playing === mine) await go(() => shown().next);
  }
  if (playing === mine) pause();
}

back.onclick = () => step("previous");
forward.onclick = () => step("next");
play.onclick = () => (playing ? pause() : playOn());

scrubber.oninput = () => {
  pause();
  const waiting = scrubbedTo !== null;
  scrubbedTo = scrubber.value;
  if (waiting) return;
  go(() => {
    const seq = scrubbedTo;
    scrubbedTo = null;
    return seq;
  });
};

document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (!way || event.altKey || event.metaKey || event.target.closest("input[type=search], dialog, .strip")) return;
  event.preventDefault();
  step(way);
});

share.onclick = async () => {
  const link = new URL(shown().seq, location.href).href; // with no `seat`, so that it opens for anyone at the table
  // The clipboard API needs HTTPS, and a game on the local network has none.
  const copied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  if (copied) share.lastElementChild.textContent = "Copied";
  else prompt("The link to this moment", link);
};

on("click", "#moment [data-dialog]", async (button) => {
  pause();
  const response = await fetchPartial(`archive/replay/${shown().seq}/${button.dataset.dialog}`).catch(() => null);
  if (!response?.ok) return refuse(UNREACHABLE, button);
  await swap(dialog, await response.text(), "innerHTML");
  dialog.showModal();
});
on("click", "[data-close]", () => dialog.close());

settle();
