// The socket only brings news. It says when it is down, mends itself, and catches up from the page's seq.
import { mergeLines } from "./log.js";
import { address, byId, emit, fetchPartial, hear, parse, swap } from "./page.js";

const PING_EVERY = 3000;
const DEAD_AFTER = 4000; // without an answer to a ping
const SEAT_ENDED = 4401;

const role = byId("sync").dataset.role;
let socket, pingedAt, retry, failures = 0, ended = false;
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
  if (document.body.classList.contains("stream")) url.searchParams.set("stream", "1");
  socket = new WebSocket(url);
  pingedAt = Date.now() + DEAD_AFTER; // opening may take longer than a pong
  socket.onmessage = ({ data }) => {
    pingedAt = null;
    failures = 0;
    say("");
    if (data !== "pong") applying = applying.then(() => apply(data)).catch(reportError);
  };
  socket.onclose = ({ code }) => lost(code === SEAT_ENDED);
}

async function lost(suspectSeat) {
  pingedAt = null;
  say("The connection is down. Reconnecting…");
  clearTimeout(retry);
  retry = setTimeout(connect, Math.min(4000, 250 * 2 ** failures++) * (0.75 + Math.random() / 2));
  // A refused socket does not say why, so ask.
  if (!suspectSeat && failures < 2) return;
  const response = await fetchPartial("log?before=0").catch(() => null);
  if (response?.status === 401 && failures > 1) {
    ended = true;
    clearTimeout(retry);
    say("This seat's link no longer works. Unless the campaign was deleted, the GM can give you a new one.");
  }
}

function say(text) {
  const status = byId("connection");
  if (status.textContent !== text) status.textContent = text;
  status.hidden = !text;
}

async function apply(html) {
  const [sync, ...parts] = parse(html).children;
  if (sync.dataset.role !== role) return location.replace(address("").href.replace("/?", "?"));
  emit("pushing");
  await Promise.all(
    [...parts, sync].map((part) => (part.id === "lines" ? mergeLines(part) : swap(byId(part.id), part.outerHTML, "outerMorph"))),
  );
  emit("pushed");
}

function checkPulse() {
  if (ended) return;
  if (pingedAt && Date.now() - pingedAt > DEAD_AFTER) {
    say("The connection is down. Reconnecting…");
    connect();
  } else if (!pingedAt && socket.readyState === WebSocket.OPEN) {
    pingedAt = Date.now();
    socket.send("ping");
  }
}

function wake() {
  if (ended || document.hidden) return;
  if (socket.readyState === WebSocket.CLOSED) connect();
  else checkPulse();
}

connect();
setInterval(checkPulse, PING_EVERY);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", wake);
hear("sent", wake);
