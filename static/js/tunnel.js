// A GM who plays at the server's own address is not cut off with the others, so has to be told when they are.
import { address, byId, onHtmx, preferences } from "./page.js";

const EVERY = 3000;
const SENT = `invited-at:${document.body.dataset.base}`;
let current = byId("tunnel").dataset.address;

function show() {
  const inHand = document.querySelector("#dialog[open] #shared-link")?.value.startsWith(`${current}/join/`);
  if (current && (inHand || !preferences.get(SENT))) preferences.set(SENT, current);
  byId("tunnel-down").hidden = Boolean(current);
  byId("tunnel-moved").hidden = !current || current === preferences.get(SENT);
}

async function watch() {
  current = await fetch(address("tunnel"), { signal: AbortSignal.timeout(10_000) })
    .then((reply) => (reply.status === 200 ? reply.text() : current))
    .catch(() => current);
  show();
  setTimeout(watch, EVERY);
}

onHtmx("finally:request", show);
show();
setTimeout(watch, EVERY);
