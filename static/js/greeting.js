// One card for someone who comes back: "Since you left" if they missed anything, or else "Last time…".
import { address, byId, emit, hear, kept, on, preferences } from "./page.js";
import "./zone.js";

const BLINK = 30_000; // a shorter absence is none
const READING = 120_000; // play takes an account away only after this long in sight
const { base, seat } = document.body.dataset;
const DISMISSED = `last-time:${base}:${seat}`;
const [seen, save] = kept("seen");
const stage = document.querySelector(".stage"), wide = matchMedia("(min-width: 900px)");
let greeted = false, asking = false, card, opening, marks;

const wasAway = () => !(Date.now() - seen.at < BLINK);
const ask = (path, method) => fetch(address(path), { method, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(10_000) });

/** What is looked at counts as read, so a page that comes back first asks what it has missed. */
export function isLooking() {
  if (document.hidden || document.body.matches(".stream")) return false;
  if (greeted && !wasAway()) return true;
  greet();
  return false;
}

function noteSeen() {
  seen.at = Date.now();
  save();
}

async function cardFrom(path, method) {
  const reply = await ask(path, method);
  if (!reply.ok) throw new Error(reply.statusText);
  return Object.assign(document.createElement("template"), { innerHTML: await reply.text() }).content.firstElementChild;
}

async function greet() {
  if (asking) return;
  asking = true;
  try {
    const since = await cardFrom(`since?away=${wasAway()}`, "PUT");
    if (since) marks ??= await import("./unread.js");
    marks?.show(since);
    const next = since?.querySelector("li") ? since : greeted ? null : await cardFrom("archive/last-time");
    if (next || card?.dataset.back) show(next);
    greeted = true;
    noteSeen();
    emit("greeted");
  } catch {
    // The next ping asks again.
  }
  asking = false;
}

function show(next) {
  card?.remove();
  card = next && (next.dataset.back || next.dataset.until !== preferences.get(DISMISSED)) ? next : null;
  opening = { ...byId("sync").dataset, inSight: 0 };
  place();
  emit("greeting", card);
}

/** Beside the stage where there is room, so that it cannot stand between a player and their move. */
function place() {
  if (card) (wide.matches ? byId("log-title").parentNode : stage).prepend(card);
}

function dismiss() {
  const { until, back } = card.dataset;
  if (until) preferences.set(DISMISSED, until);
  if (back) ask(`since/${back}`, "DELETE").catch(() => {});
  show(null);
}

function refresh() {
  greeted = false;
  show(null);
  isLooking();
}

on("click", "#last-time .section-head button", () => {
  stage.focus({ preventScroll: true });
  dismiss();
});
hear("pong", () => {
  if (!isLooking()) return;
  if (card) opening.inSight += Date.now() - seen.at;
  noteSeen();
});
hear("lines", (fresh) => card?.dataset.back && fresh.some((line) => line.dataset.type === "undone") && refresh());
hear("pushed", () => {
  if (!card) return;
  const { step, blanked } = byId("sync").dataset;
  if (blanked !== opening.blanked) return refresh();
  if (step === opening.step || card.matches(":focus-within")) return;
  if (!card.dataset.back) show(null);
  else if (opening.inSight > READING && isLooking()) dismiss();
});
wide.addEventListener("change", place);
isLooking();
