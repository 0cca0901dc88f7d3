"""A mob, as the GM brings it in, regroups it and edits it."""

from playwright.sync_api import expect

from tests.browser.hands import control, inspect, open_dialog, press, row, unfold
from tests.browser.test_budgets import at_most, counting
from tests.chromium import button
from tests.ferry import crossing


def test_a_mob_of_four_comes_in_splits_and_merges(sit, http):
    campaign = crossing(http)
    gm, mara = counting(sit(campaign, "GM")), sit(campaign, "Mara")

    with at_most(3, gm):
        open_dialog(gm, "Library")
        control(gm, "Guards").dblclick()
        expect(row(gm, "Guards")).to_contain_text("Mob of 4 teamwork +3")
    expect(mara.locator(".token", has_text="Guards").locator(".count").first).to_contain_text("4")
    assert sum(bool(one["mob"]) for one in campaign.view()["characters"]) == 1

    button(row(gm, "Guards"), "Guards", exact=True).click()
    button(gm, "Split off").wait_for()
    inspect(gm)
    press(gm, "Split off")
    expect(row(gm, "Guards 2")).to_contain_text("Mob of 2 teamwork +1")

    button(row(gm, "Guards 2"), "Guards 2", exact=True).click()
    button(gm, "One more").wait_for()
    press(gm, "One more")
    press(gm, "Join Guards")
    expect(row(gm, "Guards")).to_contain_text("Mob of 5")


def test_the_editor_makes_a_mob_and_leaves_alone_what_fell_meanwhile(sit, http):
    campaign = crossing(http)
    gm = sit(campaign, "GM")
    dialog = open_dialog(gm, "New character")
    dialog.get_by_label("Name", exact=True).fill("Rats")
    unfold(gm, "A mob of them")
    dialog.get_by_label("How many").fill("6")
    press(gm, "Create the character")
    rats = campaign.character("Rats")["id"]

    def edit():
        button(row(gm, "Rats"), "Rats", exact=True).click()
        button(dialog, "Edit the sheet").click()
        return dialog.get_by_label("Stress boxes for each")

    edit().select_option("2")
    campaign.do("character.update", character=rats, mob={"count": 4})
    press(gm, "Save the sheet")
    assert campaign.character("Rats")["mob"] == {"count": 4, "boxes": 2}

    edit().select_option("")
    dialog.get_by_label("How many").fill("")
    press(gm, "Save the sheet")
    assert campaign.character("Rats")["mob"] is None
