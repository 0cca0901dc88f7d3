"""A chase and an attack on several, played on phones."""

from playwright.sync_api import expect

from tests.browser.hands import control, inspect, log, open_dialog, press, unfold
from tests.browser.test_budgets import at_most, counting
from tests.browser.test_fate import aspect_card, throw
from tests.ferry import crossing


def lane(page, name):
    return page.locator(".race .lanes > li").filter(has_text=name).locator(".course")


def in_view(page, name):
    expect(control(page, name)).to_be_in_viewport(ratio=1)


def test_a_chase_turns_into_a_conflict(http, sit):
    ferry = crossing(http)
    ferry.do("conflict.end")
    gm, mara = (counting(sit(ferry, name)) for name in ("GM", "Mara"))
    with at_most(2, gm):
        open_dialog(gm, "Contest").get_by_label("Objective").fill("Reach the wheelhouse")
        inspect(gm)
        press(gm, "Start the contest")

    expect(mara.get_by_role("heading", name="roll for Our heroes")).to_be_visible()
    in_view(mara, "Fight +4")
    inspect(mara)
    throw(mara, 0)
    with at_most(1, mara):
        press(mara, "Fight +4")
    throw(gm, 0)
    press(gm, "Fight +3")
    expect(control(mara, "Let it stand")).to_be_visible()
    in_view(mara, "Let it stand")
    aspect_card(mara, "Fog like wet wool").click()
    expect(gm.locator(".race")).to_contain_text("So far: two victories for Our heroes")
    press(gm, "Let it stand")
    expect(control(mara, "Let it stand")).to_contain_text("two victories")
    press(mara, "Let it stand")
    expect(lane(mara, "Our heroes")).to_have_accessible_name("2 of 3 victories")
    unfold(mara, "Try for an advantage")
    unfold(gm, "Adjust or end")
    inspect(gm)

    with at_most(1, gm):
        press(gm, "Turn it into a conflict")
    expect(log(mara)).to_contain_text("turns into a conflict: Our heroes 2, The opposition 0")
    expect(mara.get_by_role("heading", name="Your Turn")).to_be_visible()


def test_a_split_and_its_defenses(http, sit):
    ferry = crossing(http)
    gm, mara = (counting(sit(ferry, name)) for name in ("GM", "Mara"))
    throw(mara, 1)
    with at_most(4, mara):
        unfold(mara, "Several targets")
        press(mara, "Split shifts")
        expect(control(mara, "Let it stand")).to_contain_text("5 shifts to split")
        press(mara, "Let it stand")
        shares = mara.locator(".shares input")
        expect(shares.first).to_be_visible()
        for share, shifts in zip(shares.all(), (3, 2, 0, 0), strict=False):
            share.fill(str(shifts))
        in_view(mara, "Attack")
        inspect(mara)
        press(mara, "Attack")

    expect(gm.get_by_role("heading", name="how do you defend?")).to_have_count(2)
    press(gm, "Do not defend")
    expect(mara.locator("#board .lanes")).to_contain_text("against +3: a 3-shift hit")
    inspect(gm)
