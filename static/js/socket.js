// The socket only brings news. It says when it is down, mends itself, and catches up from the page's seq.
import { isLooking } from "./greeting.js";
import { mergeLines } from "./log.js";
import { address, all, byId, emit, hear } from "./page.js";
import { swap } from "./requests.js";
import { handLifted } from "./steady.js";

const PING_EVERY = 3000;
const DEAD_AFTER = 4000; // without an answer to a ping
const SEAT_ENDED = 4401;
const MOVED_AFTER = 6000; // a quick tunnel that has closed never comes back at the same address

const role = byId("sync").dataset.role;
let socket, pingedAt, downAt, retry, failures = 0, ended = false, garbled = false;
let applying = Promise.resolve();

function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  const url = address("ws");
  url.protocol = url.protocol.replace("http", "ws");
  url.searchParams.set("since", byId("sync").dataset.seq);
  const loaded = document.querySelector("main").dataset;
  if (loaded.has) url.searchParams.set("has", loaded.has);
  delete loaded.has;
  socket = new WebSocket(url);
  pingedAt = Date.now() + DEAD_AFTER; // opening may take longer than a pong
  socket.onopen = ping;
  socket.onmessage = ({ data }) => {
    pingedAt = downAt = null;
    failures = 0;
    if (!garbled) say("");
    if (data === "pong") emit("pong");
    else applying = applying.then(() => apply(data)).catch(startOver);
  };
  socket.onclose = ({ code }) => lost(code === SEAT_ENDED);
}

async function lost(suspectSeat) {
  pingedAt = null;
  sayDown();
  clearTimeout(retry);
  retry = setTimeout(connect, Math.min(4000, 250 * 2 ** failures++) * (0.75 + Math.random() / 2));
  // A refused socket does not say why, so ask.
  if (!suspectSeat && failures < 2) return;
  const response = await fetch(address("log?before=0"), { headers: { "HX-Request": "true" } }).catch(() => null);
  if (response?.status === 401 && failures > 1) {
    ended = true;
    clearTimeout(retry);
    say("This seat's link no longer works. Unless the campaign was deleted, open the invite and ask for your seat back.");
  }
}

function sayDown() {
  downAt ??= Date.now();
  const mayHaveMoved = location.hostname.endsWith(".trycloudflare.com") && Date.now() - downAt > MOVED_AFTER;
  const wayBack = role === "gm" ? "open your own link, from the server's terminal" : "ask the GM for the new invite, and tap your name on it";
  say(`The connection is down. Reconnecting…${mayHaveMoved ? ` If this lasts, the table's address has changed: ${wayBack}.` : ""}`);
}

function say(text) {
  const status = byId("connection");
  if (status.textContent !== text) status.textContent = text;
  status.hidden = !text;
}

async function apply(html) {
  await handLifted;
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const standIn of all("[data-kept]", content)) fillIn(standIn);
  const [sync, ...parts] = content.children;
  if (sync.dataset.role !== role) return location.replace(address("").href.replace("/?", "?"));
  emit("pushing");
  for (const part of [...parts, sync]) {
    await (part.id === "lines" ? mergeLines(part) : swap(shown(part), part.outerHTML, "outerMorph"));
  }
  for (const moved of all("[data-kept]")) delete moved.dataset.kept;
  garbled = false;
  emit("pushed");
}

function shown({ id }) {
  if (!byId(id)) throw new Error(`The page has no #${id}.`);
  return byId(id);
}

/** A piece that stays where it is is left alone. One that moves, as a row does from the bench, needs this copy. */
function fillIn(standIn) {
  const copy = shown(standIn).cloneNode(true);
  copy.dataset.kept = "";
  standIn.replaceWith(copy);
}

/** Any socket but the first is sent every part afresh. */
function startOver(error) {
  console.error(error);
  if (garbled) say("This page could not be brought up to date. Reload it: what you typed is kept.");
  else connect();
  garbled = true;
}

function checkPulse() {
  if (ended) return;
  if (pingedAt && Date.now() - pingedAt > DEAD_AFTER) {
    sayDown();
    connect();
  } else if (!pingedAt) ping();
}

/** It also tells the server whether anyone is looking. */
function ping() {
  if (socket.readyState !== WebSocket.OPEN) return;
  pingedAt ??= Date.now();
  socket.send(isLooking() ? "looking" : "ping");
}

function wake() {
  if (ended || document.hidden) return;
  if (socket.readyState === WebSocket.CLOSED) connect();
  else checkPulse();
}

connect();
setInterval(checkPulse, PING_EVERY);
document.addEventListener("visibilitychange", () => (wake(), ping()));
addEventListener("online", wake);
addEventListener("pageshow", wake);
hear("sent", wake);
hear("greeted", ping);
