import re

from playwright.sync_api import expect

from tests.browser.hands import open_dialog
from tests.browser.test_fate import throw, unfold
from tests.chromium import assert_accessible, button
from tests.ferry import crossing, dice


def strike_mara(ferry):
    """The Captain's +7 against her +1."""
    ferry.do("turn.pass", character="Mara")
    ferry.do(
        "roll.declare", character="Captain Rusk", action="attack", skill="Fight", target="Mara", dice=dice(4)
    )
    ferry.do("roll.oppose", character="Mara", skill="Fight", dice=dice(-3))
    for name in ("Mara", "Captain Rusk"):
        ferry.do("roll.ready", character=name)


def held(ferry):
    return [one["name"] for one in ferry.character("Mara")["consequences"]]


def test_a_consequence_is_treated_renamed_and_heals_after_a_whole_scene(http, sit):
    ferry = crossing(http, healing=True)
    ferry.do("conflict.end")
    ferry.do("consequence.record", character="Mara", name="Gashed arm", severity="mild")
    mara, oswin = sit(ferry, "Mara"), sit(ferry, "Oswin")

    mara.locator(".tabs button[data-show=sheet]").click()
    button(mara, "Treat Gashed arm").click()
    mara.get_by_label("Who treats it").select_option(label="Oswin, against Fair (+2)")
    mara.get_by_role("dialog").get_by_label("With").select_option("Lore")
    assert_accessible(mara)
    button(mara, "Call for the roll").click()
    expect(oswin.locator(".called-roll")).to_contain_text("Treat Mara's Gashed arm")
    throw(oswin.locator(".called-roll"), 2)
    button(oswin, re.compile("^Roll Lore")).click()
    button(oswin, "Let it stand").click()
    expect(mara.locator(".outlook")).to_contain_text("Clears when the next scene ends")

    mara.locator(".tabs button[data-show=table]").click()
    mara.get_by_label("A new name").fill("Arm in a sling")
    mara.keyboard.press("Enter")
    expect(mara.get_by_label("A new name")).to_have_count(0)
    ferry.do("scene.end")
    assert held(ferry) == ["Arm in a sling"]
    ferry.do("scene.end")
    expect(oswin.locator("#latest")).to_contain_text("Mara's mild consequence has healed: Arm in a sling.")


def test_conditions_are_picked_box_by_box(http, sit):
    ferry = crossing(http, conditions=True)
    strike_mara(ferry)
    mara = sit(ferry, "Mara")

    unfold(mara, "Other conditions")
    mara.get_by_role("checkbox", name="Demoralized").check()
    button(mara, "Mark them").click()
    expect(mara.locator("#refusal")).to_contain_text("That absorbs 3 of 6")
    mara.get_by_role("checkbox", name="Wounded").check()
    assert_accessible(mara)
    button(mara, "Mark them").click()

    expect(button(mara, "Mark them")).to_have_count(0)
    assert held(ferry) == ["Wounded", "Demoralized"]
    assert not any(ferry.character("Mara")["stress"]["physical"])


def test_an_extreme_consequence_replaces_the_aspect_that_was_chosen(http, sit):
    ferry = crossing(http, extreme_consequences=True)
    strike_mara(ferry)
    concept, trouble, *others = (one["name"] for one in ferry.character("Mara")["aspects"])
    mara = sit(ferry, "Mara")

    unfold(mara, "Extreme consequence")
    mara.get_by_label("The aspect that is lost").select_option(label=trouble)
    mara.get_by_label("What takes its place").fill("One-handed")
    assert_accessible(mara)
    button(mara, "Give up the aspect").click()

    expect(button(mara, "Give up the aspect")).to_have_count(0)
    assert [one["name"] for one in ferry.character("Mara")["aspects"]] == [concept, "One-handed", *others]


def test_the_gm_marks_a_condition_times_it_and_makes_a_track_last(http, sit):
    ferry = crossing(http, conditions=True)
    gm = sit(ferry, "GM")

    card = open_dialog(gm, "Mara")
    button(card, "Shaken, box 1").click()
    button(card, "Treat Shaken").click()
    gm.get_by_label("It clears").select_option("this_session")
    button(gm, "Set it").click()
    expect(card).to_be_hidden()
    card = open_dialog(gm, "Mara")
    expect(card).to_contain_text("Clears when this game session ends")

    button(card, "Set tracks and slots").click()
    gm.get_by_role("checkbox", name="Outlasts a conflict").last.check()
    button(gm, "Set them").click()
    expect(card).to_be_hidden()
    assert [track["lasting"] for track in ferry.character("Mara")["tracks"]] == [False, True]
