import re

from playwright.sync_api import expect

from tests.browser.hands import catch_up
from tests.chromium import assert_accessible, button
from tests.ferry import crossing, dice


def throw(page, total):
    """Type in real dice, which is not a click that the budget counts."""
    for number, face in enumerate(dice(total), 1):
        page.get_by_label(f"Die {number}").first.select_option(str(face))


def count_clicks(page):
    page.evaluate("window.clicks = 0; addEventListener('pointerdown', () => window.clicks++, true)")


def unfold(page, summary):
    page.locator("summary").filter(has_text=summary).first.click()


def aspect_card(page, name):
    return page.locator("button.aspect").filter(has_text=name).first


def test_an_advantage_an_invoke_war_a_consequence_and_a_concession_with_its_vote(http, sit):
    ferry = crossing(http)
    gm, mara, oswin = (sit(ferry, name) for name in ("GM", "Mara", "Oswin"))
    ferry.do("seat.update", seat=ferry.seats["Tamsin"], away=True)

    # Mara's +4 against the Captain's +3.
    mara.get_by_role("radio", name="Advantage").check()
    button(mara, "Against Captain Rusk").click()
    expect(mara.get_by_label("A new aspect")).to_be_focused()  # it has no name yet
    mara.get_by_label("A new aspect").fill("Backed against the rail")
    mara.keyboard.press("Enter")  # which must not give the attack
    throw(mara, 0)
    assert_accessible(mara)
    button(mara, "Against Captain Rusk").click()
    throw(gm, 0)
    assert_accessible(gm)
    button(gm, "Fight +3").click()
    button(mara, "Let it stand").click()
    button(gm, "Let it stand").click()
    lying = oswin.locator("#scene .aspect").filter(has_text="Backed against the rail")
    expect(lying.get_by_role("img")).to_have_accessible_name("1 free invoke")

    # The Captain's +7 against Mara's +3, and each answers the other.
    expect(gm.get_by_role("heading", name="Captain Rusk's Turn")).to_be_visible()
    throw(gm, 4)
    button(gm, "Attack Mara").click()
    throw(mara, -1)
    button(mara, "Fight +4").click()
    verdict = oswin.locator(".verdict")
    expect(verdict).to_contain_text("a 4-shift hit")
    expect(oswin.locator("#board").get_by_role("img", name="plus")).to_have_count(4)
    expect(oswin.locator("#board")).to_contain_text("Epic +7")
    aspect_card(mara, "Backed against the rail").click()
    expect(gm.locator(".verdict")).to_contain_text("a 2-shift hit")
    aspect_card(gm, "Owes everyone something").click()
    expect(verdict).to_contain_text("a 4-shift hit")
    unfold(oswin, "Invoke for Mara")
    aspect_card(oswin, "Fog like wet wool").click()
    expect(gm.locator(".verdict")).to_contain_text("a 2-shift hit")
    aspect_card(gm, "The ferry is mine").click()
    expect(mara.locator(".verdict")).to_contain_text("a 4-shift hit")
    assert_accessible(mara)
    assert_accessible(gm)
    button(mara, "Let it stand").click()
    button(gm, "Let it stand").click()

    expect(mara.locator("#controls summary > span")).to_have_text(
        ["Box 2 + mild", "Box 3 + mild", "Moderate", "Severe"]
    )
    unfold(mara, "Moderate")
    mara.get_by_label("Name the moderate consequence").fill("Gashed arm")
    assert_accessible(mara)
    button(mara, "Take it").click()
    expect(gm.locator("#scene .consequence")).to_contain_text("for Captain Rusk")

    button(mara, "Offer a concession").click()
    mara.get_by_label("Terms").fill("I drop the knife, and go below.")
    button(mara, "Make the offer").click()
    button(gm, re.compile("^Reject")).click()
    for voter, ballot in ((gm, "Unfair"), (mara, "Fair"), (oswin, "Fair")):
        button(voter, re.compile(f"^{ballot}")).click()
    expect(oswin.locator("#concession .verdict")).to_contain_text("fair")
    assert [ferry.character(name)["fate_points"] for name in ("Mara", "Oswin", "Deckhand")] == [4, 2, 0]
    button(mara, "Finish the story").click()
    expect(oswin.get_by_role("heading", name="Your Turn, Oswin")).to_be_visible()


def test_an_attack_that_nobody_invokes_on_takes_at_most_four_clicks_a_side(http, sit):
    """At its dearest: a change of skill, and a consequence."""
    ferry = crossing(http)
    gm, mara = sit(ferry, "GM"), sit(ferry, "Mara")
    for page in (gm, mara):
        count_clicks(page)

    mara.get_by_role("radio", name="Athletics +3").check()
    expect(mara.locator(".declare .chances")).to_contain_text("+3 42%")
    throw(mara, 2)
    button(mara, "Attack Captain Rusk").click()
    throw(gm, 0)
    button(gm, "Fight +3").click()
    button(mara, "Let it stand").click()
    button(gm, "Let it stand").click()
    unfold(gm, "Mild")
    gm.get_by_label("Name the mild consequence").fill("Winded")
    button(gm, "Take it").click()

    expect(gm.get_by_role("heading", name="Captain Rusk's Turn")).to_be_visible()
    assert [page.evaluate("window.clicks") for page in (mara, gm)] == [3, 4]


def test_compels_zones_and_a_roll_against_a_difficulty_in_condensed(http, sit):
    ferry = crossing(http, preset="condensed")
    gm, mara = sit(ferry, "GM"), sit(ferry, "Mara")

    button(gm, "Board", exact=True).click()
    gm.get_by_label("New zones").fill("Wheelhouse - Hold")
    button(gm, "Add them").click()
    expect(button(gm, "Hold", exact=True)).to_be_visible()
    button(gm, "Owes everyone something").click()
    expect(gm.get_by_label("The complication")).to_be_focused()
    assert_accessible(gm)
    gm.get_by_label("The complication").fill("The deckhand is a creditor.")
    button(gm, "Offer the compel").click()
    button(mara, "Accept").click()
    expect(mara.locator("#mine .points")).to_have_accessible_name("4 fate points")

    unfold(mara, "Move")
    button(mara, "Hold a free step").click()
    expect(gm.locator(".zone").filter(has_text=re.compile(r"^\s*Hold"))).to_contain_text("Mara")
    mara.get_by_role("radio", name="Overcome").check()
    mara.get_by_role("radio", name="Athletics +3").check()
    mara.get_by_role("checkbox", name="Sea legs").check()
    mara.get_by_label("Difficulty").select_option(label="Superb (+5)")
    expect(mara.locator(".declare .chances")).to_contain_text(
        "succeed 38% (with style 6%) · tie 23% · fail 38%"
    )
    button(mara, "Roll against it").click()  # the real dice are left empty, so the server throws
    button(mara, "Let it stand").click()
    button(mara, "Deckhand Crew").click()

    expect(gm.get_by_role("heading", name="Deckhand's Turn")).to_be_visible()
    assert ferry.view()["last_roll"]["sides"][0]["modifier"] == 5


def test_a_defenders_odds_follow_a_stunt_and_an_effect(http, sit):
    ferry = crossing(http)
    ferry.do("turn.pass", character="Mara")
    ferry.do("roll.declare", character="Captain Rusk", action="attack", skill="Fight", target="Mara")
    mara = sit(ferry, "Mara")
    athletics = button(mara, "Athletics +3")
    expect(athletics).to_contain_text("no harm 58%")

    mara.get_by_role("checkbox", name="Sea legs").check()
    expect(athletics).to_contain_text("no harm 86%")
    ferry.do("effect.add", character="Mara", name="Dazzled", rounds=1, modifier=-1)
    expect(athletics).to_contain_text("no harm 74%")
    athletics.click()

    expect(mara.locator(".verdict")).to_be_visible()
    assert ferry.view()["last_roll"]["sides"][1]["modifier"] == 4


def test_a_new_character_does_not_change_whom_an_open_compel_names(http, sit):
    ferry = crossing(http)
    ferry.do("conflict.remove", character=ferry.ids("Mara"))
    gm = sit(ferry, "GM")
    catch_up(ferry, gm)
    button(gm, "Fog like wet wool").click()
    menu = gm.get_by_label("Whom")
    shown = menu.input_value()

    ferry.do("conflict.end")

    expect(menu.locator("option").first).to_have_text("Mara")
    expect(menu).to_have_value(shown)


def test_only_the_gms_characters_are_marked_as_sharing_a_pool(http, sit):
    rows = sit(crossing(http), "GM").locator(".row")

    expect(rows.filter(has_text="Captain Rusk")).to_contain_text("pool")
    expect(rows.filter(has_text="Mara")).not_to_contain_text("pool")


def test_the_gm_edits_the_campaigns_lists_and_a_sheet(http, sit):
    ferry = crossing(http)
    gm = sit(ferry, "GM")
    dialog = gm.locator("#dialog")

    button(gm, "Menu").click()
    button(gm, "Campaign settings").click()
    button(gm, "Edit the skills").click()
    button(gm, "Add a track").click()
    gm.get_by_label("Track", exact=True).last.fill("social")
    button(gm, "Add a slot").click()
    button(gm, "Add a skill").click()
    gm.get_by_label("Skill", exact=True).last.fill("Sail")
    assert_accessible(gm)
    button(gm, "Save the lists").click()
    expect(dialog).to_contain_text("+ social 1, 2")
    button(gm, "Make this change").click()
    expect(dialog).to_be_hidden()

    button(gm, "New character").click()
    dialog.get_by_label("Name", exact=True).fill("Pilot")
    gm.get_by_placeholder("High concept").fill("Knows every shoal")
    dialog.get_by_label("Sail").select_option("3")
    dialog.get_by_label("Stunt", exact=True).fill("Dead reckoning")
    dialog.get_by_label("Bonus").fill("2")
    dialog.get_by_label("Consequence slots").check()
    assert_accessible(gm)
    button(gm, "Create the character").click()
    button(gm, "Pilot", exact=True).click()
    expect(dialog).to_contain_text("Good (+3)")
    assert_accessible(gm)
    button(gm, "Edit the sheet").click()
    dialog.get_by_label("Will").select_option("1")
    ferry.do("character.update", character=ferry.character("Pilot")["id"], aspects=["Owes the Captain"])
    button(gm, "Save the sheet").click()
    expect(dialog).to_be_hidden()

    pilot = ferry.character("Pilot")
    assert (pilot["skills"], pilot["stunts"][0]["bonus"]) == ({"Sail": 3, "Will": 1}, 2)
    assert [aspect["name"] for aspect in pilot["aspects"]] == ["Owes the Captain"]
    assert {track: len(boxes) for track, boxes in pilot["stress"].items()} == {
        "physical": 2,
        "mental": 3,
        "social": 2,
    }
    assert [slot["absorbs"] for slot in pilot["slots"]] == [2, 4, 6, 8]


def test_in_a_crowd_the_target_is_picked_from_a_menu(http, sit):
    ferry = crossing(http)
    ferry.do("character.copy", character="Deckhand", count=8)
    for number in range(2, 10):
        ferry.do("conflict.add", character=ferry.character(f"Deckhand {number}")["id"], party="Crew")
    mara = sit(ferry, "Mara")

    mara.get_by_label("Who defends").select_option(label="Deckhand 7")
    button(mara, "Attack them").click()

    expect(mara.locator(".awaited")).to_contain_text("Deckhand 7")
