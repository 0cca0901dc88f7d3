// <time-left due="seconds since 1970"> counts down by the server's clock, since a phone's may be wrong.
// Its words are in a shadow root, which a push leaves alone.
import { all, hear } from "./page.js";

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];
let ahead = null; // how many milliseconds the server's clock is ahead of this one
let asking = false;

function words(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds > 1.5 * size) ?? [];
  if (unit) return `${Math.round(seconds / size)} ${unit}s left`;
  if (seconds > 50) return "a minute left";
  return seconds > 5 ? `${Math.round(seconds / 10) * 10} seconds left` : "moments left";
}

function show(element) {
  if (ahead === null) return void setClock();
  const text = words(element.getAttribute("due") - (Date.now() + ahead) / 1000);
  const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
  if (root.textContent !== text) root.textContent = text;
}

const showAll = () => all("time-left").forEach(show);

async function setClock() {
  if (asking) return;
  asking = true;
  const reply = await fetch(new URL("../../../healthz", import.meta.url), { method: "HEAD", cache: "no-store" }).catch(() => null);
  const now = Date.parse(reply?.headers.get("date"));
  asking = false;
  if (reply) {
    ahead = now ? now + 500 - Date.now() : 0; // the header is in whole seconds
    showAll();
  }
}

showAll();
hear("pushed", showAll);
setInterval(showAll, 2000);
document.addEventListener("visibilitychange", () => !document.hidden && setClock());
