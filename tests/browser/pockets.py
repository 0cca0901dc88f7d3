"""A browser that is told of its moves. Its pages and worker are real, and its subscription is not."""

import json

from playwright.sync_api import expect

from tests.chromium import PHONE, button
from tests.servers import eventually

# Headless Chromium has no push service to subscribe to, no speaker, and no way to hide a page.
_STAND_INS = """
const subscription = (given) => given && {
  options: { applicationServerKey: Uint8Array.fromBase64(given.key, { alphabet: "base64url" }).buffer },
  toJSON: () => given.subscription,
  unsubscribe: () => standIn("unsubscribe"),
};
if (window.PushManager) {
  PushManager.prototype.subscribe = (options) =>
    standIn("subscribe", options.applicationServerKey).then(subscription);
  PushManager.prototype.getSubscription = () => standIn("get").then(subscription);
}
window.tones = 0;
OscillatorNode.prototype.start = () => tones++;
OscillatorNode.prototype.stop = () => {};
Object.defineProperty(document, "hidden", { get: () => Boolean(window.away) });
document.hasFocus = () => !window.away;
"""
_LOOK = "(away) => { window.away = away; document.dispatchEvent(new Event('visibilitychange')); }"
_SHOWN = "async () => (await registration.getNotifications()).map(({ title, body }) => [title, body])"

# Chromium loses track of a notification if it is asked for the list while that one is going up.
_ONE_AT_A_TIME = """() => {
  for (const name of ["showNotification", "getNotifications"]) {
    const real = ServiceWorkerRegistration.prototype[name].bind(registration);
    registration[name] = (...given) => navigator.locks.request("notifications", () => real(...given));
  }
}"""

# Only a real tap lets a worker raise or open a window, so both are noted instead.
_TAP = """async () => {
  const done = [];
  WindowClient.prototype.focus = async function () { done.push(["focus", this.url]); return this; };
  Clients.prototype.openWindow = async (url) => void done.push(["open", url]);
  const [notification] = await registration.getNotifications();
  let work;
  const event = new NotificationEvent("notificationclick", { notification });
  dispatchEvent(Object.assign(event, { waitUntil: (promise) => (work = promise) }));
  await work;
  return done;
}"""
_CHANGE = """async (subscription) => {
  PushManager.prototype.subscribe = async () => subscription;
  let work;
  const event = new Event("pushsubscriptionchange");
  dispatchEvent(Object.assign(event, { waitUntil: (promise) => (work = promise) }));
  await work;
}"""
TOLD = "even when this page is closed"


class Pocket:
    def __init__(self, new_page, service, url, device=PHONE, permissions=("notifications",)):
        self.service, self.url = service, url
        self.device = self.key = None
        self.reachable = True  # its push service
        self._spare = new_page(device, url=url, permissions=list(permissions))
        self.context = self._spare.context
        self.context.expose_function("standIn", self._push_manager)
        self.context.add_init_script(f"{{ {_STAND_INS} }}")
        self._devtools, self._registration = self.context.new_cdp_session(self._spare), None
        self._devtools.on("ServiceWorker.workerRegistrationUpdated", self._note_registration)
        self._devtools.send("ServiceWorker.enable")

    def _push_manager(self, asked, key=None):
        if asked == "subscribe":
            if not self.reachable:
                raise ConnectionError("Registration failed - push service error")
            self.device, self.key = self.service.device(key), key
        elif asked == "unsubscribe":
            self.device = None
        return self.device and {"key": self.key, "subscription": self.device.subscription}

    def _note_registration(self, news):
        for one in news["registrations"]:
            self._registration = one["registrationId"]

    def open(self, address):
        page = self.context.new_page()
        page.goto(address)
        return page

    def open_untouched(self, address):
        """A page, and a way to run a script in it that the browser does not count as a gesture.

        All of Playwright's scripts do count, even its replies to `standIn`, so here the page answers itself.
        """
        page = self.context.new_page()
        page.add_init_script(f"window.standIn = async () => ({json.dumps(self._push_manager('get'))})")
        devtools = self.context.new_cdp_session(page)
        devtools.send("Page.navigate", {"url": self.url + address})

        def run(script):
            reply = devtools.send("Runtime.evaluate", {"expression": script, "awaitPromise": True})
            return reply["result"].get("value")

        return page, run

    def sit(self, campaign, name):
        page = self.open(f"{self.url}/seat/{campaign.tokens[name]}")
        button(page, "seat on this device").click()
        page.wait_for_selector("#sync", state="attached")
        if page.evaluate("navigator.serviceWorker?.ready.then(Boolean)"):
            self.worker.evaluate(_ONE_AT_A_TIME)
        return page

    def until(self, condition):
        """Playwright hears from the browser only while it is being called."""
        return eventually(lambda: self._spare.evaluate("true") and condition())

    @property
    def worker(self):
        return self.until(lambda: self.context.service_workers)[-1]

    def deliver(self, message):
        data = message if isinstance(message, str) else json.dumps(message)
        push = {"origin": self.url, "registrationId": self.until(lambda: self._registration), "data": data}
        self.worker.evaluate(_ONE_AT_A_TIME)  # it may be a new one
        self._devtools.send("ServiceWorker.deliverPushMessage", push)

    def receive(self, title):
        """Waits for the server's push, and for the notification that the worker makes of it."""
        self.until(lambda: title in self.device.titles)
        self.deliver(self.device.hears(title))
        self.until(lambda: title in dict(self.shown()))

    def shown(self):
        return [tuple(one) for one in self.worker.evaluate(_SHOWN)]

    def tap(self):
        """Returns what the worker did: "focus" or "open", and the address."""
        [done] = self.worker.evaluate(_TAP)
        return tuple(done)

    def change_subscription(self):
        self.device = self.service.device(self.key)
        self.worker.evaluate(_CHANGE, self.device.subscription)


def switch(page, note=TOLD):
    """Press the menu's switch, and wait for what the menu then says."""
    button(page, "Menu").click()
    button(page, "Sound and notification").click()
    if note:
        expect(page.locator("#alerts-note")).to_contain_text(note)
    page.keyboard.press("Escape")


def look_away(page):
    page.evaluate(_LOOK, True)


def look_back(page):
    page.evaluate(_LOOK, False)


def chimes(page):
    return page.evaluate("tones") // 2
