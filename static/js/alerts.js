// The menu's switch for being told: a chime, and a notification where the browser allows one. It says why when it does not.
import { chime, unlock } from "./chime.js";
import { byId, hear, on, preferences } from "./page.js";

const { base, seat } = document.body.dataset, toggle = byId("alerts"), note = byId("alerts-note");
const CHOICE = `alerts:${base}:${seat}`, SUBSCRIBED = `subscribed:${base}:${seat}`;
const CATCHING_UP = 10_000; // for a phone that wakes with a dead socket
let toldAt = 0, syncing = Promise.resolve(), failure;

// Release 1.0.0 kept one choice for the whole browser.
const wanted = () => toggle && (preferences.get(CHOICE) ?? preferences.get("alerts")) === "on";
const allowed = () => navigator.serviceWorker && window.Notification?.permission === "granted";
const subscribed = () => allowed() && preferences.get(SUBSCRIBED) && !failure;
const notifications = () => import("./notifications.js");
const reveal = () => note.scrollIntoView({ block: "nearest" }); // on a small phone, the switch may be the last thing in sight

function obstacle() {
  if (!isSecureContext) return "Sound only: notifications need HTTPS. The host can start Concede with --share.";
  if (navigator.standalone === false && navigator.maxTouchPoints) return "Sound only: for notifications, tap Share, then Add to Home Screen, and open Concede there.";
  if (window.Notification?.permission === "denied") return "Sound only: notifications are blocked. Allow them in this site's settings, beside its address, or in the app's.";
  if (!navigator.serviceWorker || !window.Notification || !window.PushManager) return "This browser has no push, so keep the page open. Chrome, Edge, Firefox and Safari have it, outside private windows.";
  if (wanted() && !allowed()) return "Sound only, until you allow notifications. Switch off and on to be asked again.";
}

function show() {
  toggle.ariaPressed = wanted();
  const words = obstacle() ?? failure ?? (wanted() && subscribed() ? "You are told even when this page is closed." : "");
  if (note.textContent === words) return;
  note.textContent = words;
  reveal();
}

/** Brings the server into line with the switch, one change at a time. */
function sync() {
  show();
  syncing = syncing.then(async () => {
    const [on, sent] = [wanted() && allowed(), preferences.get(SUBSCRIBED)], push = (on || sent) && (await notifications());
    failure = on ? await push.subscribe() : sent ? await push.unsubscribe() : undefined;
  }).catch(() => (failure = "The server could not be reached. Reload the page to try again.")).then(show);
}

export async function notify(news, kind, silent) {
  if (wanted() && allowed() && !document.hasFocus()) (await notifications()).notify(news, kind, silent);
}

/** The server pushes to a seat that is not looking, so then the page keeps quiet. */
export async function ring(news, kind) {
  if (!wanted() || (subscribed() && (document.hidden || Date.now() - toldAt < CATCHING_UP))) return;
  const sounded = await chime(`${CHOICE}:${kind}:${byId("sync").dataset.step}`);
  if (!subscribed()) notify(news, kind, sounded);
}

on("click", "#alerts", async () => {
  preferences.set(CHOICE, wanted() ? "off" : "on");
  show();
  reveal();
  if (wanted()) {
    chime();
    await window.Notification?.requestPermission();
  }
  sync();
});

if (toggle) {
  for (const type of ["pointerup", "keydown"]) addEventListener(type, () => wanted() && unlock(), true);
  // They may be back from the browser's settings, or from another tab.
  addEventListener("focus", () => (subscribed() ? show() : sync()));
  hear("told", () => (toldAt = Date.now()));
  sync();
}
