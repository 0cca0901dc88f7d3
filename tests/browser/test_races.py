"""Pilgrim's Passages under its house rules, by hand."""

import pytest
from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import answered, control, log, open_dialog, press, throw, unfold


def test_a_race_with_no_conflict_waits_for_an_ally(sit, http):
    campaign = blockade(http, start=False, real_dice=True, contested_anytime=True, wait_for_allies=True)
    gm, donna, frank = (sit(campaign, name) for name in ("GM", "Donna", "Frank"))

    unfold(donna, "Make a Roll")
    donna.get_by_label("Stakes: what does Donna attempt?").fill("Reach the ford first")
    unfold(donna, "Against someone")
    donna.get_by_role("checkbox", name="Follower 2").check()
    press(donna, "Contested Roll")
    gm.get_by_label("Your Stakes").fill("Cut her off")
    press(gm, "Oppose")
    throw(gm, 3, 4)
    expect(donna.locator(".side .tag", has_text="ready")).to_be_visible()
    throw(donna, 3, 4)
    press(frank, "Frank joins")
    press(frank, "Armor +1")
    press(frank, "Done")
    press(donna, "Stop waiting for El")
    throw(gm, 3, 4)  # again, since Frank's armor changed the odds

    expect(log(gm)).to_contain_text("The Stakes go to Donna, with Effectiveness 1")


def test_the_editor_takes_off_only_the_new_load(sit, http):
    campaign = blockade(http, start=False)
    campaign.do("campaign.update", settings={"automatic_load": True})
    el = sit(campaign, "El", device={"viewport": {"width": 1366, "height": 768}})

    editor = open_dialog(el, "Edit")
    editor.get_by_label("Load", exact=True).fill("5")
    expect(editor).to_contain_text("With this Load, the Maximum will be 4.")
    expect(control(el, "Make the Maximum")).to_have_count(0)
    press(el, "Save the sheet")

    assert campaign.character("El")["max_stamina"] == 7 - (5 - 2)


@pytest.mark.parametrize(("left_open", "contested"), [(True, True), (False, False)])
def test_enter_makes_the_roll_that_is_on_show(sit, http, left_open, contested):
    campaign = blockade(http, start=False, contested_anytime=True)
    donna = sit(campaign, "Donna")
    unfold(donna, "Make a Roll")
    unfold(donna, "Against someone")
    donna.get_by_role("checkbox", name="Follower 2").check()
    if not left_open:
        unfold(donna, "Against someone")

    stakes = donna.get_by_label("Stakes: what does Donna attempt?")
    stakes.fill("Reach the ford first")
    with answered(donna):
        stakes.press("Enter")

    assert campaign.view()["roll"]["contested"] is contested
