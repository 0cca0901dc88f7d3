// The table as an app: its service worker, the browser's offer to install it, and the way in from a notification.
import { all, byId, emit, on } from "./page.js";

const { base, seat } = document.body.dataset;
export const [, root, campaign] = base.match(/^(.*\/)c\/([^/]+)/);
let offer;

/** The registration, once its worker runs. Null where there can be none, as on plain HTTP. */
export const worker = navigator.serviceWorker?.register(`${root}service-worker.js`).then((registration) => {
  registration.update().catch(() => {});
  return navigator.serviceWorker.ready;
}).catch(() => null);

function arrive(pane) {
  for (const menu of all("dialog.light")) menu.close();
  document.querySelector("#dialog [data-close]")?.click();
  document.activeElement.blur();
  document.querySelector(`.tabs > button[data-show="${pane}"]`)?.click();
  emit("arrived");
  emit("told");
}

navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (data.seat === seat) arrive(data.pane);
  else location.assign(`${data.url}#${data.pane}`);
});
addEventListener("load", () => {
  if (!["#table", "#log"].includes(location.hash)) return;
  arrive(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
});

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = event;
  byId("install")?.removeAttribute("hidden");
});
on("click", "#install", (button) => {
  button.hidden = true;
  offer.prompt();
});

// Where the app opens next time.
if (window === top) document.cookie = `concede_table=${campaign}; path=${root}; max-age=34560000; samesite=lax`;
