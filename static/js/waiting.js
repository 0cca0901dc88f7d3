// Someone who has asked for a seat has no socket yet, so the page asks until there is an answer.
import { byId } from "./page.js";

const EVERY = 1500;

async function check() {
  if (document.hidden) return;
  const request = await fetch(byId("code").dataset.watch, { signal: AbortSignal.timeout(10_000) })
    .then((reply) => (reply.ok ? reply.json() : null))
    .catch(() => null);
  byId("unreachable").hidden = Boolean(request);
  return request && request.status !== "waiting";
}

async function watch() {
  if (await check()) location.reload();
  else setTimeout(watch, EVERY);
}

watch();
