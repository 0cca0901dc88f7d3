from pathlib import Path

from playwright.sync_api import expect

from tests.api import Campaign
from tests.chromium import assert_accessible, button
from tests.importers.fari_files import maren, saved, section, sheet, skill, text


def open_importing(page):
    page.locator("[data-opens=menu]").click()
    page.get_by_role("link", name="Import characters").click()


def choose(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("A spreadsheet").set_input_files(file)
    button(page, "Show the preview").click()


def test_the_gm_pastes_a_roster_corrects_it_and_hands_it_out(http, sit):
    campaign = Campaign(http)
    campaign.join("Ann")
    page = sit(campaign, "GM")
    open_importing(page)
    assert_accessible(page)

    rows = ["Name\tStamina\tTraits", "Donna\t7\t2 Tracking", "<b>El</b>\tfour\tFrail −1", "Mule\t?\t"]
    page.get_by_label("Or paste the cells").fill("\n".join(rows))
    button(page, "Show the preview").click()
    donna, el, mule = (page.get_by_role("group", name=name) for name in ("Donna", "<b>El</b>", "Mule"))
    expect(donna).to_contain_text("Tracking · grade +2")
    expect(el).to_contain_text("“four” cannot be used")
    assert_accessible(page)

    page.get_by_label("All played by").select_option(label="Whoever claims it")
    donna.get_by_label("Played by").select_option(label="Ann")
    el.get_by_label("Stamina", exact=True).fill("4")
    button(page, "Import 3 characters").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was imported. 1 character must be corrected")
    assert campaign.view()["characters"] == []

    mule.get_by_role("checkbox").uncheck()
    button(page, "Import 2 characters").click()
    expect(button(page, "Undo")).to_contain_text("the import")
    assert [(one["name"], one["stamina"], one["seat"]) for one in campaign.view()["characters"]] == [
        ("Donna", 7, campaign.seats["Ann"]),
        ("<b>El</b>", 4, None),
    ]


def test_a_player_brings_a_character_from_fari_on_a_phone(http, sit):
    campaign = Campaign(http, "fate")
    campaign.join("Ann")
    page = sit(campaign, "Ann")
    open_importing(page)
    extra = [section("Compétences", skill("Athlétisme", "2")), section("Gear", text("Boat", "A skiff"))]

    choose(page, "maren.fari.json", saved(sheet(*maren(), *extra)))
    expect(page.get_by_role("group", name="Maren")).to_contain_text(
        "no place on the sheet here: “Gear › Boat”"
    )
    button(page, "Use the campaign's names").click()
    expect(page.get_by_text("Athletics +2", exact=True)).to_be_visible()
    page.get_by_text("Correct Maren").click()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_label("Refresh").fill("4")
    page.get_by_label("Refresh").press("Enter")
    expect(page.locator("dt:text('Refresh') + dd")).to_have_text("4")
    assert campaign.view()["characters"] == []

    button(page, "Import 1 character").click()
    page.wait_for_selector("#sync", state="attached")
    one = campaign.character("Maren")
    assert (one["seat"], one["refresh"], one["skills"]["Athletics"]) == (campaign.seats["Ann"], 4, 2)
    assert one["notes"] == "Born on a barge\nGear › Boat: A skiff"
    assert one["stunts"][1]["text"] == "Never seasick.\nEver."


def test_the_template_downloads_and_goes_back_in_after_a_wrong_file(http, sit):
    page = sit(Campaign(http, "fate"), "GM")
    open_importing(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="A template").click()

    choose(page, "party.csv", b"Name,Stamina\nDonna,7")
    expect(page.get_by_role("alert")).to_contain_text("That roster is for Pilgrim's Passages")
    assert_accessible(page)
    choose(page, download.value.suggested_filename, Path(download.value.path()).read_bytes())

    expect(page.get_by_role("heading", level=1)).to_have_text("2 characters found")


def test_a_new_gm_finds_importing_beside_making_a_character(sit, http):
    gm = sit(Campaign(http), "GM")

    gm.locator("#interlude").get_by_role("button", name="Import characters").click()

    expect(gm.get_by_role("heading", name="Import characters")).to_be_visible()


def test_a_polish_roster_is_read_again_in_its_code_page_and_imported_once(http, sit):
    campaign = Campaign(http)
    page = sit(campaign, "GM")
    open_importing(page)
    choose(page, "party.csv", "Name;Stamina\nŁucja;7".encode("cp1250"))
    expect(page.get_by_text("The file is not Unicode, and was read as Western")).to_be_visible()
    button(page, "Check again").click()
    expect(button(page, "Check again")).to_be_enabled()
    assert_accessible(page)

    page.get_by_label("Code page").select_option(label="Central European")
    button(page, "Read it again").click()
    expect(page.get_by_role("group", name="Łucja")).to_be_visible()
    button(page, "Import 1 character").dblclick()
    page.wait_for_selector("#sync", state="attached")
    page.go_back()
    page.reload()

    expect(page.get_by_role("heading", name="Import characters")).to_be_visible()
    assert [one["name"] for one in campaign.view()["characters"]] == ["Łucja"]
