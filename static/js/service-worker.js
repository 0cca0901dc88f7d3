// Shows pushes, and opens the table at a tap. It has no fetch handler and no cache, so it cannot serve anything stale.
const within = (path) => new URL(path, registration.scope);

addEventListener("install", () => skipWaiting());

// Every push must be shown, whatever it holds, or the browser ends the subscription.
addEventListener("push", (event) => event.waitUntil(show(read(event.data))));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.data));
});
addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event.newSubscription)));
addEventListener("message", (event) => event.waitUntil(REQUESTS[event.data.type]?.(event.data)));

/** What a page may ask for. */
const REQUESTS = {
  show,
  async remember({ address, renewed }) {
    await addresses((store) => store.put(true, address));
    if (renewed) await renew(renewed);
  },
  forget: ({ address }) => addresses((store) => store.delete(address)),
};

function read(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

function show({ title = "Concede", body = "", tag = "concede", url = "start", silent = false }) {
  const data = { url: within(url).href, pane: tag.endsWith(":whisper") ? "log" : "table" };
  const [icon, badge] = ["192", "badge"].map((name) => within(`static/latest/icons/${name}.png`).href);
  return registration.showNotification(title, { body, tag, data, icon, badge, renotify: true, silent: silent || null });
}

async function openTable({ url, pane }) {
  const { pathname, searchParams } = new URL(url), seat = searchParams.get("seat");
  const tables = (await clients.matchAll({ includeUncontrolled: true }))
    .filter((page) => page.frameType !== "nested" && new URL(page.url).pathname.replace(/\/gm$/, "") === pathname);
  const seated = (id) => tables.find((page) => new URL(page.url).searchParams.get("seat") === id);
  const page = seated(seat) ?? seated(null);
  if (!(await page?.focus().catch(() => null))) return clients.openWindow(`${url}#${pane}`);
  page.postMessage({ url, seat, pane });
}

/** A browser has one subscription for all its campaigns, so each of them must hear of a new one. */
async function renew(subscription) {
  for (const address of await addresses((store) => store.getAllKeys())) {
    try {
      subscription ??= await subscribe(address);
      const reply = await fetch(address, { method: "PUT", headers: { "Content-Type": "application/json" }, body: JSON.stringify(subscription) });
      if (reply.status === 401) await REQUESTS.forget({ address });
    } catch (error) {
      console.warn(error); // that table's page tries again when it is next opened
    }
  }
}

async function subscribe(address) {
  const { public_key: key, detail } = await (await fetch(address)).json();
  if (!key) throw new Error(detail);
  return registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/** Where the subscription has been sent: an address for each seat, kept while the worker sleeps. */
function addresses(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("concede");
    opening.onerror = () => reject(opening.error);
    opening.onupgradeneeded = () => opening.result.createObjectStore("addresses");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("addresses", "readwrite");
      const request = use(transaction.objectStore("addresses"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}
