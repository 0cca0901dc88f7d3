"""The board and the stage, by mouse, by touch and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.api import Campaign, blockade
from tests.browser.hands import answered, catch_up, inspect, open_dialog, press
from tests.browser.test_budgets import at_most, counting
from tests.chromium import button
from tests.ferry import crossing


def zone(page, name):
    return page.locator(".zone").filter(has=page.locator(".zone-name > :first-child", has_text=name))


def token(page, name):
    return page.locator("#map").get_by_role("checkbox", name=re.compile(f"^{name}"))


def names_in(page, name):
    return zone(page, name).locator(".token-name")


def standing(campaign):
    view = campaign.view()
    names = {one["id"]: one["name"] for one in view["characters"]}
    return {one["name"]: [names[who] for who in one["characters"]] for one in view["scene"]["zones"]}


def drag(page, what, onto, down=0):
    start, end = what.bounding_box(), onto.bounding_box()
    page.mouse.move(start["x"] + start["width"] / 2, start["y"] + start["height"] / 2)
    page.mouse.down()
    page.mouse.move(end["x"] + end["width"] / 2, end["y"] + 12 + down, steps=4)
    with answered(page) as reply:
        page.mouse.up()
    return reply.value


def is_on_screen(page, control):
    box = control.bounding_box()
    unscrolled = page.locator(".panes").evaluate("panes => panes.scrollTop") == 0
    return unscrolled and box["y"] + box["height"] <= page.locator(".tabs").bounding_box()["y"]


@pytest.mark.parametrize("ruleset", ["pilgrims", "fate"])
def test_three_zones_with_seven_characters_placed(sit, http, ruleset):
    campaign, plan = Campaign(http, ruleset), {"Gantry": "AB", "Floor": "CDE", "Dock": "FG"}
    for name in "ABCDEFG":
        campaign.do("character.create", name=name, **({"stamina": 5} if ruleset == "pilgrims" else {}))
    gm = counting(sit(campaign, "GM"))

    with at_most(11, gm):
        open_dialog(gm, "Board")
        gm.keyboard.type("Gantry - Floor - Dock\n")
        for place, names in plan.items():
            for name in names:
                token(gm, name).check()
            press(gm, f"Move here: {place}")
            expect(names_in(gm, place)).to_have_text(list(names))

    assert standing(campaign) == {place: list(names) for place, names in plan.items()}
    expect(zone(gm, "Floor")).to_have_accessible_name(re.compile("Floor ?, next to Gantry and Dock"))
    inspect(gm)


def test_the_gm_drags_a_token_and_a_zone_and_every_screen_follows(sit, http):
    ferry = crossing(http)
    gm, stream = sit(ferry, "GM"), sit(ferry, "GM")
    stream.goto(f"/c/{ferry.id}/stream")
    before = ferry.view()["seq"]

    assert drag(gm, token(gm, "Captain Rusk"), zone(gm, "Foredeck")).ok
    expect(names_in(stream, "Foredeck")).to_have_text(["Oswin", "Captain Rusk"])
    expect(gm.locator(".token :checked")).to_have_count(0)

    assert drag(gm, button(gm, "Wheelhouse", exact=True), zone(gm, "Midships"), down=220).ok
    spots = [(one["column"], one["row"]) for one in ferry.view()["scene"]["zones"]]
    assert spots == [(0, 0), (1, 0), (1, 1)]
    expect(gm.locator("#dialog")).to_be_hidden()

    gm.goto(f"/c/{ferry.id}/archive/replay/{before}")
    expect(names_in(gm, "Wheelhouse")).to_have_text(["Mara", "Captain Rusk"])


_AT_TIME_ZERO = "Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 })"


def test_a_pages_first_tap_is_not_taken_for_the_end_of_a_drag(sit, http):
    gm = sit(crossing(http), "GM")
    gm.evaluate(_AT_TIME_ZERO)

    token(gm, "Captain Rusk").click()

    assert token(gm, "Captain Rusk").is_checked()


def test_a_zone_is_changed_in_its_dialog(sit, http):
    ferry = crossing(http)
    gm = sit(ferry, "GM")

    dialog = open_dialog(gm, "Foredeck")
    inspect(gm)
    dialog.get_by_label("The zone's name").fill("Bow")
    dialog.get_by_role("checkbox", name="Midships").uncheck()
    press(gm, "Save")
    dialog = open_dialog(gm, "Bow")
    dialog.get_by_label("A new aspect here").fill("Slick with spray")
    press(gm, "Place it")

    expect(zone(gm, "Bow").locator(".aspect")).to_have_text(["Slick with spray"])
    assert ferry.view()["scene"]["zones"][0]["next_to"] == []


def test_a_player_is_asked_without_scrolling_and_steps_and_attacks_on_the_board(sit, http):
    ferry = crossing(http, real_dice=False)
    mara = sit(ferry, "Mara")
    assert is_on_screen(mara, zone(mara, "Wheelhouse")) and is_on_screen(mara, button(mara, "Pass"))

    button(mara, "Open the board").tap()
    token(mara, "Mara").tap()
    expect(button(mara, "Foredeck takes the Turn")).to_be_visible()
    inspect(mara)
    button(mara, "Move here: Foredeck").tap(position={"x": 20, "y": 10})
    expect(mara.locator("#refusal")).to_contain_text("more than a step away")
    button(mara, "Move here: Midships").tap(position={"x": 20, "y": 10})
    expect(names_in(mara, "Midships")).to_have_text(["Tamsin", "Mara", "Deckhand"])

    token(mara, "Oswin").tap()
    token(mara, "Deckhand").tap()
    expect(mara.locator(".move-here:visible")).to_have_count(0)
    press(mara, "Attack Mara's Fight +4")
    assert ferry.view()["roll"]["target"] == ferry.ids("Deckhand")


def test_by_keyboard_in_pilgrims_passages_a_token_moves_and_picks_a_target(sit, http):
    campaign = blockade(http)
    campaign.do("board.sketch", text="Road - Ford")
    donna = sit(campaign, "Donna")
    button(donna, "Open the board").press("Enter")

    token(donna, "Donna").press("Space")
    button(donna, "Move here: Ford").press("Enter")
    expect(names_in(donna, "Ford")).to_have_text(["Donna"])
    expect(token(donna, "Donna")).to_be_focused()

    token(donna, "Follower 2").press("Space")
    button(donna, "Target", exact=True).press("Enter")
    expect(donna.get_by_label("Target of a Contested Roll")).to_have_value(campaign.ids("Follower 2"))
    expect(donna.get_by_label("Stakes: what")).to_be_focused()


def test_a_careless_gm_keeps_the_tokens_in_hand_and_moves_them_once(sit, http):
    ferry = crossing(http)
    gm = sit(ferry, "GM")
    token(gm, "Oswin").check()
    token(gm, "Deckhand").check()

    ferry.do("token.move", characters=ferry.ids(["Deckhand"]), zone=ferry.view()["scene"]["zones"][0]["id"])
    ferry.do("zone.add", name="Hold")
    catch_up(ferry, gm)
    gm.reload()
    expect(gm.locator("#in-hand")).to_contain_text("Oswin and Deckhand")
    before = ferry.view()["seq"]
    button(gm, "Move here: Hold").dblclick()

    expect(names_in(gm, "Hold")).to_have_text(["Oswin", "Deckhand"])
    expect(gm.locator("#dialog")).to_be_hidden()
    assert ferry.view()["seq"] == before + 1


def test_a_compel_an_attack_like_the_last_and_an_invoke_from_the_board(sit, http):
    ferry = crossing(http, real_dice=False)
    gm, mara = (counting(sit(ferry, name)) for name in ("GM", "Mara"))
    for aspect in gm.locator("#at-hand .phrase").all():
        expect(aspect).to_be_in_viewport(ratio=1)

    with at_most(2, gm):
        open_dialog(gm, "Owes everyone something")
        gm.keyboard.type("The deckhand is a creditor.")
        press(gm, "Offer the compel")
    press(mara, "Accept")
    expect(mara.locator("#mine .points")).to_have_accessible_name("4 fate points")

    with at_most(2, mara):
        press(mara, "Attack Captain Rusk")
        with at_most(1, gm):
            press(gm, "Fight +3")
        zone(gm, "Midships").get_by_role("button", name="Cargo").click()
        expect(gm.locator("#dialog")).to_be_visible()
        inspect(gm)
        press(gm, "+2 for Captain Rusk")
        expect(mara.locator("#board")).to_contain_text("Cargo, badly lashed fate point")
        assert is_on_screen(mara, button(mara, "Let it stand"))
        press(mara, "Let it stand")

    assert [side["modifier"] for side in ferry.view()["last_roll"]["sides"]] == [4, 5]
