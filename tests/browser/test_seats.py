"""Getting a seat back, as the player and the GM see it."""

import pytest
from playwright.sync_api import expect

from tests.api import blockade
from tests.asking import answer, ask, status, waiting
from tests.browser.hands import catch_up, inspect, press, unfold
from tests.browser.test_budgets import at_most, counting
from tests.chromium import LAPTOP, PHONE, button


@pytest.fixture
def table(http):
    return blockade(http)


@pytest.fixture
def phone(new_page, table):
    page = counting(new_page(PHONE))
    page.goto(f"/join/{table.invite}")
    return page


def test_back_in_ones_seat_in_two_taps_and_one_from_the_gm(table, phone, sit):
    gm, laptop = counting(sit(table, "GM")), sit(table, "Donna", LAPTOP)
    inspect(phone)

    with at_most(2, phone), at_most(1, gm):
        button(phone, "I am Donna").click()
        expect(gm.locator("#askers .seat-code")).to_have_text(phone.locator("#code").inner_text())
        inspect(phone)
        inspect(gm)
        press(gm, "Let in")
        expect(phone.get_by_role("heading", name="Your Turn")).to_be_visible()

    expect(gm.locator("#askers")).to_be_hidden()
    catch_up(table, laptop, phone)


def test_a_name_that_is_taken_leads_to_asking_and_a_refusal_is_said(table, phone, sit):
    phone.get_by_label("Your name").fill("donna")
    phone.keyboard.press("Enter")
    button(phone, "That is me").click()
    code = phone.locator("#code").inner_text()
    phone.reload()
    expect(phone.locator("#code")).to_have_text(code)

    press(sit(table, "GM"), "Refuse")

    expect(phone.get_by_role("heading")).to_have_text("The GM did not let you in")
    assert len(table.view()["seats"]) == 4


def test_the_page_waits_through_a_dropped_line_and_says_when_the_request_has_ended(table, phone):
    button(phone, "I am El").click()
    phone.wait_for_load_state()
    phone.context.set_offline(True)
    expect(phone.get_by_text("cannot be reached")).to_be_visible()

    table.client.post(f"/api/campaigns/{table.id}/invite", headers=table.headers())
    phone.context.set_offline(False)

    expect(phone.get_by_role("heading")).to_have_text("Your request has expired")


def test_the_gms_own_phone_is_let_in_by_typing_its_code(table, phone, sit):
    gm, stranger = sit(table, "GM"), ask(table, "Frank")
    unfold(phone, "I run this game")
    button(phone, "I am GM").click()
    code = phone.locator("#code").inner_text()

    gm.get_by_label("The code on the asker's screen").fill(code)
    answer(table, stranger, let_in=False)
    expect(gm.locator("#askers li")).to_have_count(1)
    press(gm, "Let in as a GM")

    expect(phone.locator("body.gm")).to_be_visible()


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_request_moves_nothing_and_takes_no_tap_at_first(table, sit, device):
    gm = sit(table, "GM", device, reduced_motion="reduce")
    before = gm.locator("main").bounding_box()
    gm.evaluate(
        """() => { window.hit = new Promise((resolve) => new MutationObserver((_, observer) => {
          observer.disconnect();
          const { x, y } = document.querySelector("#askers .primary").getBoundingClientRect();
          resolve(Boolean(document.elementFromPoint(x + 9, y + 9).closest("#askers")));
        }).observe(document.getElementById("seat-requests"), { childList: true })); }"""
    )

    asked = ask(table, "El")

    assert (gm.evaluate("window.hit"), gm.locator("main").bounding_box()) == (False, before)
    press(gm, "Let in")
    assert (status(table, asked), waiting(table)) == ("let_in", [])
