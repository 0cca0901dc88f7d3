"""“Since you left”, the unread mark, and a conflict between people who are never online together."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.api import Campaign, blockade
from tests.archive import the_blockade_is_forced
from tests.browser.hands import catch_up, control, inspect, log, open_dialog, press, throw
from tests.browser.test_fate import throw as throw_fate_dice
from tests.chromium import LAPTOP, PHONE, button
from tests.servers import eventually

_HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_AN_HOUR_PASSES = "() => { const now = Date.now; Date.now = () => now() + 3_600_000 }"


def card(page):
    return page.locator("#last-time")


def greeted(page, action):
    """Returns once the page has heard what it missed, and shown it."""
    with page.expect_response("**/since?*"):
        action()
    page.evaluate("""async () => {
      const { src } = document.querySelector("script[src$='table.js']");
      const { isLooking } = await import(new URL("greeting.js", src));
      while (!isLooking()) await new Promise((resolve) => setTimeout(resolve, 20));
    }""")


class Person:
    """A browser that holds a seat, and has the table open only during a visit."""

    def __init__(self, sit, campaign, name, device=None):
        self.campaign, self.name = campaign, name
        page = sit(campaign, name, device)
        self.browser, self.address = page.context, page.url
        greeted(page, page.reload)
        self._leave(page)

    @contextmanager
    def visit(self):
        page = self.browser.new_page()
        greeted(page, lambda: page.goto(self.address))
        expect(page.locator("#presence .online")).to_have_text([re.compile(self.name)])
        yield page
        self._leave(page)

    def _leave(self, page):
        page.close()
        eventually(lambda: 'class="online"' not in self.campaign.page().text)


def wound(campaign, name, what="Sprain"):
    campaign.do("consequence.record", character=name, name=what, severity="mild")


def test_an_account_outlasts_a_reload_and_never_hides_the_move(http, sit):
    table = blockade(http)
    donna = Person(sit, table, "Donna")
    with donna.visit() as page:
        expect(card(page)).to_have_count(0)
        move = control(page, "Contested Roll").bounding_box()
    wound(table, "Donna")
    for number in range(9):
        table.do("character.adjust", character="Donna", fate_points=1, reason=f"Gift {number}")

    with donna.visit() as page:
        expect(card(page)).to_contain_text("Sprain")
        assert control(page, "Contested Roll").bounding_box()["y"] == move["y"]
        expect(page.locator(".tabs > button").last).to_have_text("Log 10 unread")
        inspect(page)
        greeted(page, page.reload)
        page.locator("#to-account").click()
        expect(card(page).locator("li").first).to_be_in_viewport()
        expect(page.locator("#to-account")).to_be_hidden()
        with page.expect_response("**/since/*"):
            button(page, "Dismiss").click()
        greeted(page, page.reload)
        expect(card(page)).to_have_count(0)


def test_an_unread_whisper_does_not_hide_the_way_to_the_account(http, sit):
    table = blockade(http)
    donna = Person(sit, table, "Donna")
    table.do("chat.say", text="You know the seal.", to=table.seats["Donna"])
    wound(table, "Donna")

    with donna.visit() as page:
        expect(page.locator("#whispered")).to_be_visible()
        expect(page.locator("#latest")).to_be_hidden()
        expect(control(page, "Contested Roll")).to_be_in_viewport()
        inspect(page)
        page.locator("#to-account").click()
        expect(card(page).get_by_text("Sprain")).to_be_in_viewport()


def test_a_hidden_tab_is_told_after_an_absence_and_not_after_a_blink(http, sit):
    table = blockade(http)
    with Person(sit, table, "El").visit() as page:
        page.evaluate(_HIDE, True)
        wound(table, "El", "Missed in a blink")
        page.evaluate(_HIDE, False)
        catch_up(table, page)
        greeted(page, page.reload)
        expect(card(page)).to_have_count(0)

        page.evaluate(_HIDE, True)
        eventually(lambda: table.do("chat.say", text="Gone?") and table.get("/unread", "El").json()["count"])
        table.do("chat.say", text="/w El The bridge is out")
        table.do("character.adjust", character="El", stamina=-2)
        page.evaluate(_AN_HOUR_PASSES)
        page.evaluate(_HIDE, False)
        expect(card(page).locator("li")).to_have_text([re.compile("bridge is out"), re.compile("Stamina")])
        expect(page.locator(".first-unread")).to_contain_text("Gone?")

        table.do("undo")
        expect(card(page).locator("li")).to_have_text([re.compile("bridge is out")])


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_first_unread_line_is_one_tap_away_however_far_back(http, sit, device):
    table = blockade(http)
    el = Person(sit, table, "El", device)
    for number in range(170):
        table.do("chat.say", text=f"Line {number}.")

    with el.visit() as page:
        expect(card(page)).to_have_count(0)  # nothing happened to El
        if device is PHONE:
            button(page, re.compile(r"Log 99\+ +unread")).click()
            expect(page.locator(".unread-count")).to_have_count(0)
        button(page, "99+ new").click()

        expect(page.locator(".first-unread")).to_contain_text("Line 0.")
        expect(page.locator(".first-unread")).to_be_in_viewport()
        expect(button(page, "99+ new")).to_be_hidden()


def test_an_account_takes_the_place_of_last_time(http, sit):
    table = the_blockade_is_forced(http)
    el = Person(sit, table, "El", LAPTOP)
    table.do("session.start")

    with el.visit() as page:
        expect(card(page).get_by_role("heading")).to_have_text(["Since you left"])
        expect(card(page).get_by_role("link")).to_contain_text("Read the recap")
        inspect(page)
        with page.expect_response("**/since/*"):
            button(page, "Dismiss").click()
        greeted(page, page.reload)
        expect(card(page)).to_have_count(0)


def three_seats(http, sit, ruleset, sheet, foe, **opening):
    """Ana and Ben against the GM's Warden."""
    table = Campaign(http, ruleset, real_dice=True)
    for name in ("Ana", "Ben"):
        table.join(name)
        table.do("character.create", name, name=name, **sheet)
    table.do("character.create", name="Warden", **foe)
    people = [Person(sit, table, name) for name in ("GM", "Ana", "Ben")]
    sides = {"Travellers": ["Ana", "Ben"], "The gate": ["Warden"]}
    parties = [{"name": name, "characters": table.ids(side)} for name, side in sides.items()]
    table.do("conflict.start", objective="Pass the gate", parties=parties, **opening)
    return table, *people


def told(page, *words):
    for one in words:
        expect(card(page)).to_contain_text(one)


def offer(page, terms):
    open_dialog(page, "Offer a concession").get_by_label("Terms").fill(terms)
    press(page, "Make the offer")


def vote_and_finish(table, gm, ana, ben, whose_turn):
    """Ana has offered to turn back. That goes to the vote, and then the Warden gives way."""
    with gm.visit() as page:
        told(page, "I turn back.")
        press(page, "Reject")
        press(page, "Unfair")
    with ana.visit() as page:
        told(page, "Warden rejects the offer")
        press(page, "Fair")
        expect(page.locator("#waiting")).to_contain_text("Ben")  # the vote waits for whoever is offline
    with ben.visit() as page:
        told(page, "I turn back.", "Warden rejects the offer")
        expect(control(page, "Fair")).to_be_in_viewport()
        press(page, "Fair")
    with ana.visit() as page:
        told(page, "The table finds the offer fair", "fate point")
        expect(log(page).locator(".first-unread")).to_contain_text("Ben has voted")
        press(page, "Finish the story")
    with gm.visit() as page:
        told(page, "The table finds the offer fair")
        offer(page, "Pass, and tell nobody.")
    with whose_turn.visit() as page:
        told(page, "Pass, and tell nobody.")
        press(page, "Accept")
    with gm.visit() as page:
        press(page, "Finish the story")
    with ben.visit() as page:
        told(page, "Victory goes to Travellers")
    assert table.view()["conflict"]["winner"] == "Travellers"


def test_three_seats_that_never_meet_finish_a_pilgrims_conflict(http, sit):
    table, gm, ana, ben = three_seats(http, sit, "pilgrims", {"stamina": 9}, {"stamina": 9}, initiator="Ana")

    with ana.visit() as page:
        told(page, "A conflict begins")
        page.get_by_label("Stakes").fill("Force the gate")
        page.get_by_label("Violent").check()
        press(page, "Contested Roll")
    with gm.visit() as page:
        page.get_by_label("Your Stakes").fill("Hold the gate")
        press(page, "Oppose")
        throw(page, 4, 4)
    with ana.visit() as page:
        throw(page, 2, 3)
        page.get_by_label("Mild consequence").fill("Split lip")
        press(page, "Take the harm")
        expect(log(page)).to_contain_text("Ben's Turn")
        offer(page, "I turn back.")
    vote_and_finish(table, gm, ana, ben, whose_turn=ben)


def test_three_seats_that_never_meet_finish_a_fate_conflict(http, sit):
    foe = {"skills": {"Fight": 3, "Notice": 4}}
    table, gm, ana, ben = three_seats(http, sit, "fate", {"skills": {"Fight": 2}}, foe, kind="physical")
    table.do("orders.set", "Ana", character="Ana", let_stand=True, take_stress=True)

    with gm.visit() as page:
        throw_fate_dice(page, 1)
        press(page, "Attack Ana")
    with ana.visit() as page:
        throw_fate_dice(page, 0)
        press(page, "Fight +2")
    with gm.visit() as page:
        press(page, "Let it stand")
    with ana.visit() as page:
        told(page, "Ana absorbs the 2-shift hit", "Ana's standing order")
        offer(page, "I turn back.")
    vote_and_finish(table, gm, ana, ben, whose_turn=ana)
