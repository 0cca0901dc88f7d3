"""A milestone from the GM's laptop to a player's phone, and a sheet on paper."""

import pytest
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from tests.api import Campaign
from tests.browser.hands import answered, control, inspect, log, open_dialog, press, unfold
from tests.browser.test_budgets import at_most, counting
from tests.chromium import button
from tests.growing import STUNTS, made
from tests.pictures import upload
from tests.web.test_growth import table

PROSE = "Because I grew up on the roofs of the harbour, I get +2 to overcome with Athletics when I climb. "
FULL_SHEETS = {
    "fate": made()
    | {
        "stunts": [{"name": name, "text": 2 * PROSE} for name in (*STUNTS, "Fourth", "Fifth")],
        "gear": [{"name": "Knife", "weapon": 1}, {"name": "Leathers", "armor": 1}, {"name": "Lockpicks"}],
    },
    "pilgrims": {
        "name": "Ines",
        "stamina": 9,
        "traits": [{"name": f"Trait {number}", "grade": 1} for number in range(10)],
        "items": [{"name": f"Item {number}", "grade": 1, "load": 1} for number in range(14)],
    },
}


def test_a_milestone_takes_two_clicks_and_a_choice_half_made_outlasts_a_push(sit, http):
    campaign = table(http)
    gm, cy = counting(sit(campaign, "GM")), sit(campaign, "Cy")

    with at_most(2, gm):
        open_dialog(gm, "Milestone")
        press(gm, "Significant milestone")
        expect(log(gm)).to_contain_text("Ines reaches a significant milestone")
    dialog = open_dialog(cy, "Choose")
    unfold(cy, "Rename an aspect")
    dialog.get_by_role("combobox", name="Aspect").select_option(label="Owes the Guild")
    dialog.get_by_label("Its new name").fill("Square with the Guild")
    dialog.get_by_label("Skill to raise").select_option("Drive")
    inspect(cy)
    press(cy, "Raise it")
    expect(dialog.get_by_label("Skill to raise")).to_be_hidden()
    press(cy, "Rename it")
    expect(dialog).to_contain_text("All is chosen")

    ines = campaign.character("Ines")
    assert (ines["skills"]["Drive"], ines["aspects"][1]["name"]) == (1, "Square with the Guild")
    assert (ines["growth"]["skill_points"], campaign.view()["milestones"]) == (0, [])


def test_a_milestone_with_nobody_ticked_goes_to_nobody(sit, http):
    campaign = table(http, "condensed")
    gm = sit(campaign, "GM")
    dialog = open_dialog(gm, "Milestone")

    dialog.get_by_label("Ines").uncheck()
    with answered(gm):
        control(gm, "Breakthrough").click()
    expect(gm.locator("#refusal")).to_contain_text("at least one character")

    dialog.get_by_label("Ines").check()
    dialog.get_by_label("A point of refresh").check()
    press(gm, "Breakthrough")
    assert campaign.character("Ines")["refresh"] == 4


def test_the_gm_dismisses_a_notice_and_sets_the_counts(sit, http):
    campaign = table(http)
    gm = sit(campaign, "GM")

    campaign.do("character.update", "Cy", character="Ines", refresh=4)
    expect(gm.locator("#edit-notice")).to_contain_text("refresh 3 → 4")
    press(gm, "Dismiss the notice about Ines")
    expect(gm.locator("#edit-notice")).to_be_hidden()

    gm.locator(".row-name", has_text="Ines").click()
    button(gm, "Growth").click()
    expect(gm.get_by_role("dialog")).to_contain_text("changed without a milestone: refresh 3 → 4")
    unfold(gm, "Set these counts")
    gm.get_by_label("Refresh earned").fill("1")
    press(gm, "Set them")
    assert campaign.character("Ines")["growth"]["refresh_earned"] == 1


@pytest.mark.parametrize(
    ("ruleset", "settings", "words"),
    [
        ("pilgrims", {}, ["Item 13", "Severe (6)"]),
        ("fate", {}, ["Lockpicks", "Severe (6)"]),
        ("fate", {"conditions": True, "extreme_consequences": True}, ["Demoralized", "Extreme (8)"]),
    ],
)
def test_a_full_sheet_prints_on_one_page(sit, http, ruleset, settings, words):
    campaign = Campaign(http, ruleset, **settings)
    campaign.join("Cy")
    wounds = [{"name": "Cracked ribs", "severity": "moderate"}]
    sheet = FULL_SHEETS[ruleset] | {"notes": 4 * PROSE + "The end.", "consequences": wounds}
    campaign.do("character.create", "Cy", portrait=upload(campaign, by="Cy"), **sheet)
    cy = sit(campaign, "Cy")

    button(cy, "Sheet", exact=True).click()
    button(cy, "Print").click()
    cy.locator(".printed .face img").wait_for()
    inspect(cy)

    for paper in ("A4", "Letter"):
        (page,) = PdfDocument(cy.pdf(format=paper))
        text = page.get_textpage().get_text_range()
        assert [word for word in ("Ines", "Cracked ribs", "The end.", *words) if word not in text] == []
        assert "Back to the table" not in text
