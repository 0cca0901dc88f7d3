"""The GM changes house rules in mid-campaign, and sees first what that will do."""

from playwright.sync_api import expect

from tests.api import Campaign
from tests.browser.hands import from_menu
from tests.chromium import PHONE, assert_accessible, button
from tests.ferry import crossing


def test_a_skill_is_renamed_only_after_its_preview(http, sit):
    ferry = crossing(http)
    gm = sit(ferry, "GM", PHONE)
    dialog = from_menu(gm, "Campaign settings")
    button(gm, "Edit the skills").click()
    notice = dialog.locator("input[name$='.name'][value=Notice]")
    notice.fill("Awarenes")
    button(gm, "Save the lists").click()
    expect(dialog).to_contain_text("Notice +3 → Awarenes +3")
    expect(dialog.get_by_role("heading", name="What this will do")).to_be_in_viewport()
    assert "Notice" in ferry.view()["characters"][0]["skills"]

    notice.fill("Awareness")
    expect(dialog).to_contain_text("Notice +3 → Awareness +3")
    assert_accessible(gm)
    button(gm, "Make this change").click()

    expect(dialog).to_be_hidden()
    assert ferry.view()["characters"][0]["skills"]["Awareness"] == 3


def test_the_gm_chooses_what_becomes_of_edited_lists(http, sit):
    ferry = crossing(http)
    ferry.do("campaign.customize", skills=["Fight", "Sail"])
    gm = sit(ferry, "GM")
    dialog = from_menu(gm, "Campaign settings")
    dialog.get_by_label("Which Fate").select_option("accelerated")
    button(gm, "Save the settings").click()
    expect(dialog.get_by_text("You have edited the skill list")).to_be_in_viewport()

    dialog.get_by_label("Keep yours").check()
    expect(dialog).to_contain_text("Physical order: no skill has this role, since Quick is not")
    dialog.get_by_label("Use Accelerated's").check()
    expect(dialog).to_contain_text("Kept, with no place for now: Fight +4")
    assert_accessible(gm)
    button(gm, "Make this change").click()

    expect(dialog).to_be_hidden()
    assert ferry.get("/house-rules").json()["lists"]["skills"][0] == "Careful"


def test_house_rules_go_to_another_campaign_as_a_file(http, sit):
    home, away = sit(Campaign(http, "fate", preset="condensed"), "GM"), crossing(http)
    from_menu(home, "Campaign settings")
    with home.expect_download() as download:
        home.get_by_role("link", name="Download the house rules").click()
    saved = download.value.path().read_bytes()

    gm = sit(away, "GM", PHONE)
    dialog = from_menu(gm, "Campaign settings")
    button(gm, "Load house rules").click()
    for data, said in ((saved[:200], "cut short"), (saved, "Core → Condensed")):
        dialog.get_by_label("House-rules file").set_input_files(
            {"name": "rules.json", "mimeType": "application/json", "buffer": data}
        )
        expect(dialog).to_contain_text(said)
    assert away.view()["settings"]["preset"] == "core"
    button(gm, "Use these house rules").click()

    expect(dialog).to_be_hidden()
    assert away.view()["settings"]["preset"] == "condensed"
