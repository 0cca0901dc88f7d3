// Keeps this seat's push subscription, and clears its notifications. It is loaded only for those who ask to be told.
import { campaign, root, worker } from "./install.js";
import { address, byId, emit, preferences } from "./page.js";

const { base, seat } = document.body.dataset;
const ROUTE = address(`${root}api/campaigns/${campaign}/push`).href, TABLE = address(base).href;
const SENT = `subscribed:${base}:${seat}`;
const PATIENCE = 15_000; // a browser that cannot reach its push service may never answer
const UNREACHABLE = "The server could not be reached.";

class Refusal extends Error {}

const ask = async (request) => (await worker)?.active.postMessage(request);
const textOf = (key) => btoa(String.fromCharCode(...new Uint8Array(key))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

async function send(method, subscription) {
  const request = { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(subscription) };
  const reply = await fetch(ROUTE, { ...request, signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
  const answer = await reply?.json().catch(() => null);
  if (!reply?.ok || !answer) throw new Refusal(answer?.detail ?? UNREACHABLE);
  return answer;
}

/** The browser's subscription, and whether it is a new one. */
async function subscription(key, suspect) {
  const { pushManager } = await worker, old = await pushManager.getSubscription();
  if (old && !suspect && textOf(old.options.applicationServerKey) === key) return [old, false];
  await old?.unsubscribe();
  return [await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }), true];
}

/** Returns what went wrong, if anything did. */
export async function subscribe() {
  try {
    const { public_key: key, subscribed } = await send("GET");
    // The server drops a subscription that its push service calls dead, and the browser may not know that it is.
    const dropped = !subscribed && Boolean(preferences.get(SENT));
    const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE));
    const [current, isNew] = await Promise.race([subscription(key, dropped), tooLate]);
    await send("PUT", current);
    preferences.set(SENT, "yes");
    await ask({ type: "remember", address: ROUTE, renewed: isNew && current.toJSON() });
  } catch (error) {
    if (error instanceof Refusal) return `${error.message} For now you are told only while this page is open.`;
    return "This browser could not reach its push service, so you are told only while this page is open. Allow push messaging in its settings, or try another browser.";
  }
}

/** For this seat alone: the browser's other campaigns share the subscription. */
export async function unsubscribe() {
  try {
    await ask({ type: "forget", address: ROUTE });
    await send("DELETE");
    preferences.set(SENT, "");
  } catch (error) {
    return `${error.message} Notifications may come until you next open the table.`;
  }
}

/** For what the server does not push. */
export const notify = (title, kind, silent) => ask({ type: "show", title, body: byId("alerts").dataset.campaign, silent, url: TABLE, tag: `${campaign}:${seat}:${kind}` });

async function clear() {
  if (document.hidden) return;
  const shown = (await (await worker)?.getNotifications?.()) ?? [];
  for (const notification of shown.filter(({ data }) => data?.url === TABLE)) {
    notification.close();
    emit("told");
  }
}

document.addEventListener("visibilitychange", clear);
addEventListener("focus", clear);
clear();
