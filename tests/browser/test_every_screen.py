"""An evening's other business, with every screen on the way put before axe and the ruler."""

import pytest
from playwright.sync_api import expect

from tests.api import Campaign, blockade
from tests.browser.hands import (
    agreeing,
    close_dialog,
    control,
    from_menu,
    inspect,
    log,
    open_dialog,
    order,
    press,
    row,
    stamina,
    throw,
    unfold,
)
from tests.chromium import LAPTOP, PHONE, button

STILL = {"reduced_motion": "reduce"}


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_ways_in(new_page, http, device):
    campaign, page = Campaign(http), new_page(device, **STILL)
    for path in (f"/join/{campaign.invite}", f"/seat/{campaign.tokens['GM']}"):
        page.goto(path)
        inspect(page)
    button(page, "seat on this device").click()
    expect(page.get_by_role("heading", name="Set the table")).to_be_visible()
    inspect(page)
    for path in ("/", "/no-such-page"):
        page.goto(path)
        inspect(page)


def test_preparing_a_conflict_and_managing_people(sit, http):
    campaign = blockade(http, start=False)
    campaign.do("character.create", name="Warden", stamina=10, visibility="hidden", gm_notes="Waits.")
    gm, donna = sit(campaign, "GM", **STILL), sit(campaign, "Donna", **STILL)

    gm.keyboard.press("p")
    gm.get_by_label("Objective").fill("Cross the ford")
    gm.get_by_role("textbox", name="Party 2").fill("Wardens")
    gm.get_by_role("combobox", name="Follower 2").select_option(label="Not in it")
    press(gm, "One more like Follower 3")
    expect(gm.get_by_role("combobox", name="Follower 4").locator(":checked")).to_have_text("Wardens")
    inspect(gm)
    press(gm, "Keep for later")
    expect(gm.locator(".prepared")).to_contain_text("Wardens (Follower 1, Follower 3 and Follower 4)")
    press(gm, "Start session 1")
    inspect(gm)

    for name in ("GM notes", "Campaign settings", "Invite players", "Discord"):
        from_menu(gm, name)
        inspect(gm)
        close_dialog(gm)
    open_dialog(gm, "Warden")
    inspect(gm)
    control(gm, "Edit the sheet").click()
    expect(gm.get_by_role("heading", name="Edit Warden")).to_be_visible()
    inspect(gm)
    close_dialog(gm)
    gm.keyboard.press("?")
    inspect(gm)
    gm.keyboard.press("Escape")

    unfold(donna, "Make a Roll")
    inspect(donna)
    button(donna, "Sheet").click()
    inspect(donna)
    open_dialog(donna, "Edit the sheet")
    inspect(donna)
    close_dialog(donna)
    button(donna, "Menu").click()
    inspect(donna)
    open_dialog(donna, "Move to another device")
    inspect(donna)
    close_dialog(donna)

    people = from_menu(gm, "People")
    unfold(people, "Donna")
    people.get_by_role("textbox").fill("Dee")
    press(gm, "Rename")
    expect(donna.locator("#presence")).to_contain_text("Dee")
    inspect(gm)
    with agreeing(gm):
        control(gm, "Hand over the GM's seat").click()
    expect(button(donna, "Undo")).to_be_visible()
    expect(button(gm, "Undo")).to_be_hidden()
    expect(gm.locator("#bench")).not_to_contain_text("Warden")


def test_every_action_and_a_player_who_drops_out(sit, http):
    campaign = blockade(http)
    campaign.do(
        "character.update",
        character="Donna",
        traits=[{"name": "Brawling", "grade": 1}, {"name": "Tracker", "grade": 2}],
        items=[{"name": "Knife", "grade": 0, "load": 1}, {"name": "Rope", "load": 1, "stowed": True}],
    )
    gm, donna = sit(campaign, "GM", **STILL), sit(campaign, "Donna", **STILL)
    inspect(gm)
    inspect(donna)

    unfold(donna, "Unpack")
    press(donna, "Unpack Rope")
    expect(donna.locator("#headline")).to_contain_text("Round 1")
    unfold(donna, "Use")
    donna.get_by_label("How, if you like").fill("across the road")
    inspect(donna)
    press(donna, "Use Rope")

    expect(gm.locator(".stage")).to_contain_text("Frank is offline")
    control(gm, "Act for Frank").click()
    unfold(gm, "Move 40 ft")
    inspect(gm)
    press(gm, "Move")
    press(gm, "Mark El as away")
    unfold(gm, "Interact")
    gm.get_by_label("What does El do?").fill("Calms the mule")
    press(gm, "Do it")
    for follower in ("Follower 1", "Follower 2"):
        expect(gm.get_by_role("heading", name=f"Your Turn, {follower}")).to_be_visible()
        press(gm, "Pass")
    expect(gm.get_by_role("heading", name="Your Turn, Follower 3")).to_be_visible()
    gm.get_by_label("Stakes").fill("Green Prince, hear me")
    press(gm, "Pray")
    press(gm, "Ready")
    unfold(donna, "Help")
    press(donna, "Lend Tracker +2")
    for line in (
        "Donna unpacks Rope.",
        "Donna uses Rope: “across the road”",
        "Frank moves 40 feet. (Played by the GM.)",
        "El acts: “Calms the mule”",
        "Follower 2 passes.",
        "Follower 3 prays: “Green Prince, hear me”",
        "Donna will help Frank's next Roll with Tracker +2.",
    ):
        expect(log(donna)).to_contain_text(line)
    button(donna, "Log").click()
    inspect(donna)

    open_dialog(gm, "Follower 1")
    press(gm, "Make three")
    expect(order(gm)).to_have_count(8)
    tools = open_dialog(gm, "Effects, encounters, end")
    tools.get_by_label("Effect", exact=True).fill("Smoke")
    inspect(gm)
    press(gm, "Add the effect")
    expect(gm.locator(".effects")).to_contain_text("Smoke")
    inspect(gm)
    open_dialog(gm, "Effects, encounters, end")
    press(gm, "Victory to Pilgrims")
    expect(stamina(gm, "Donna")).to_have_text("8")
    press(gm, "Rest the party")
    expect(stamina(gm, "Donna")).to_have_text("9")
    inspect(gm)


def test_a_roll_its_harm_and_a_level_vote(sit, http):
    campaign = blockade(http, real_dice=True)
    campaign.do(
        "character.update",
        character="Donna",
        items=[{"name": "Knife", "grade": 0, "load": 1}, {"name": "Rope", "load": 1, "stowed": True}],
    )
    campaign.join("Wes", "spectator")
    gm, donna, el = (sit(campaign, name, **STILL) for name in ("GM", "Donna", "El"))
    campaign.do(
        "roll.declare", by="Donna", character="Donna", stakes="Force past", contested=True, violent=True
    )
    expect(control(el, "El joins")).to_be_visible()
    inspect(el)
    press(el, "El joins")
    press(el, "Walking stick +4")
    inspect(gm)
    gm.get_by_label("Your Stakes").fill("Hold the road")
    press(gm, "All oppose")
    press(gm, "Quarterstaff +2 ×3")
    press(donna, "Push +1")
    unfold(donna, "Fate point")
    donna.get_by_label("What does it draw on?").fill("Her oath")
    press(donna, "Spend it")
    expect(donna.locator(".side .total")).to_have_text(["+7", "+6"])
    expect(control(donna, "Ready")).to_be_in_viewport(ratio=1)
    inspect(donna)
    inspect(gm)
    throw(donna, 1, 1)
    throw(gm, 6, 6)
    expect(donna.get_by_role("heading", name="Donna takes 9 harm")).to_be_in_viewport()
    expect(donna.locator(".verdict")).to_be_in_viewport()
    inspect(donna)
    donna.get_by_label("Severe consequence").fill("Broken arm")
    press(donna, "Take the harm")
    press(el, "Take the harm")
    expect(row(gm, "El")).to_contain_text("Taken Out")
    unfold(gm, "Give El a Scar")
    inspect(gm)

    offer = open_dialog(gm, "Offer a concession")
    offer.get_by_role("combobox", name="To").select_option(label="Donna (Pilgrims)")
    offer.get_by_label("Terms").fill("We let you by, if you tell nobody.")
    inspect(gm)
    press(gm, "Make the offer")
    press(gm, "Sign for Follower 2")
    expect(donna.locator("#concession")).to_contain_text("Follower 1 and Follower 2")
    inspect(donna)
    press(donna, "Reject")
    press(gm, "Fair")
    press(el, "Abstain")
    inspect(donna)
    press(donna, "Frivolous")
    inspect(gm)
    press(gm, "Close the vote now")
    expect(gm.get_by_role("heading", name="It is level, so you rule")).to_be_visible()
    press(gm, "Fair")
    expect(donna.locator(".verdict")).to_have_text(
        "The GM rules it fair: Donna pays Follower 1 a fate point."
    )
    inspect(gm)

    watcher = sit(campaign, "Wes", LAPTOP, **STILL)
    watcher.goto(f"/c/{campaign.id}/stream")
    inspect(watcher)
