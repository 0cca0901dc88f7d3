"""A hand that taps twice, and a line that is slow or loses replies."""

import json
import time
from urllib.parse import parse_qsl

from playwright.sync_api import expect

from tests.servers import eventually

GAPS = (10, 60, 150, 400, 900)  # milliseconds between the halves of a double tap

_CENTRE = """(control) => {
  const box = control.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}"""


class Line:
    """Stands between a page and the server, and keeps every move that the server was sent, by its key.

    `faults` says what becomes of the next requests. Until `release`, a "slow" one has not reached the server,
    and a "held" one has not been answered. A reply can also be "lost", or be a proxy's "502".
    """

    def __init__(self, page):
        self.page = page
        self.moves, self.faults, self._held = {}, [], []
        self._accepted = set()
        page.route(
            lambda url: any(f"/{path}?" in url for path in ("commands", "editor", "notes")), self._carry
        )

    @property
    def commands(self):
        return [json.loads(move.get("command", "{}")) for move in self.moves.values()]

    @property
    def types(self):
        return [command.get("type") for command in self.commands]

    @property
    def accepted(self):
        return [type for key, type in zip(self.moves, self.types, strict=True) if key in self._accepted]

    def wait_until_held(self):
        eventually(lambda: self.page.evaluate("true") and self._held)  # routes run only while Playwright does

    def release(self):
        while self._held:
            route, reply = self._held.pop(0)
            route.fulfill(response=reply or self._deliver(route))

    def forget_held(self):
        """For a page that has been reloaded, and no longer waits for them."""
        self._held.clear()

    def _carry(self, route):
        if route.request.method != "POST":
            return route.continue_()
        fault = self.faults.pop(0) if self.faults else None
        reply = None if fault == "slow" else self._deliver(route)
        if fault in ("slow", "held"):
            return self._held.append((route, reply))
        if fault == "lost":
            return route.abort()
        if fault == "502":
            return route.fulfill(status=502, body="")
        return route.fulfill(response=reply)

    def _deliver(self, route):
        fields, reply = dict(parse_qsl(route.request.post_data, keep_blank_values=True)), route.fetch()
        self.moves[fields["key"]] = fields
        if reply.ok:
            self._accepted.add(fields["key"])
        return reply


class Thumb:
    """Taps where a control was, whatever is there by then. The clock is ours, so load changes no gap."""

    def __init__(self, page, campaign):
        self.page, self.campaign = page, campaign
        self.line = Line(page)
        self._touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._now = time.time()
        self.pause()  # or the clock could stop while the tap that took the seat still guards its spot

    def pause(self, milliseconds=1100):
        self._now += milliseconds / 1000
        self.page.clock.set_fixed_time(self._now)

    def tap(self, control):
        self.pause()
        control.evaluate("control => control.scrollIntoView({ block: 'center' })")
        control.hover()
        self._spot = control.evaluate(_CENTRE)
        self.again(0)

    def again(self, gap):
        self.pause(gap)
        (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(*self._spot)

    def double_tap(self, control, gap):
        """The worst case: the page has already changed when the second half lands."""
        self.tap(control)
        self.settle()
        self.again(gap)
        self.settle()

    def settle(self):
        """Returns once every press has been answered, and the page shows all that has happened."""
        expect(self.page.locator("[aria-busy]")).to_have_count(0)
        mark = f"Mark {self.campaign.view()['seq']}."
        self.campaign.do("chat.say", text=mark)
        expect(self.page.locator("#lines")).to_contain_text(mark)
        expect(self.page.locator("details[open] > [data-fold]:empty")).to_have_count(0)
