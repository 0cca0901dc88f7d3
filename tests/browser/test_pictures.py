"""Portraits, as people choose and see them."""

from playwright.sync_api import expect

from tests.api import Campaign
from tests.browser.hands import catch_up, control, inspect, open_dialog, press, row
from tests.browser.test_budgets import at_most, counting
from tests.chromium import button
from tests.pictures import picture, upload


def choose(page, within, content):
    with page.expect_file_chooser() as chooser:
        within.locator("[type=file]").click()
    chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": content})


def expect_portrait(within):
    expect(within.locator(".face img").first).to_have_js_property("naturalWidth", 192)


def test_a_portrait_from_a_phones_photos_reaches_every_screen(sit, http):
    campaign = Campaign(http, "fate")
    campaign.join("Ana")
    campaign.do("character.create", "Ana", name="Ines Varga")
    gm, ana = sit(campaign, "GM"), counting(sit(campaign, "Ana"))
    sheet = ana.locator("#my-sheets")
    expect(row(gm, "Ines Varga").locator(".face")).to_have_text("IV")

    with at_most(2, ana):  # the third is on the photo, in the phone's own list
        button(ana, "Sheet", exact=True).click()
        choose(ana, sheet, picture("JPEG"))
        expect_portrait(row(gm, "Ines Varga"))
    inspect(ana)

    choose(ana, sheet, b"\0\0\0\x18ftypheic")
    expect(ana.locator("#refusal")).to_contain_text("HEIC")
    expect_portrait(sheet)

    campaign.do("undo")
    expect(ana.locator(".face img")).to_have_count(0)


def test_a_new_characters_portrait_outlasts_a_reload_and_a_hasty_save(sit, http):
    campaign = Campaign(http, "fate")
    gm = sit(campaign, "GM")
    dialog = open_dialog(gm, "New character")
    dialog.get_by_label("Name", exact=True).first.fill("Voss")
    choose(gm, dialog, picture())
    expect_portrait(dialog)
    gm.once("dialog", lambda question: question.accept())
    gm.reload()
    expect_portrait(dialog)
    first = dialog.locator("[name=portrait]").input_value()

    choose(gm, dialog, picture(size=(3000, 3000)))
    press(gm, "Create the character")
    expect(gm.locator("#dialog")).to_be_hidden()

    assert campaign.character("Voss")["portrait"] not in (None, first)


def test_the_gm_erases_a_picture_from_the_archive(sit, http):
    campaign = Campaign(http, "fate")
    campaign.join("Ana")
    campaign.do("character.create", "Ana", name="Ines", portrait=upload(campaign, by="Ana"))
    gm, ana = sit(campaign, "GM"), sit(campaign, "Ana")
    expect_portrait(ana.locator(".vitals"))
    gm.goto(f"/c/{campaign.id}/archive/pictures")
    inspect(gm)

    gm.once("dialog", lambda question: question.accept())
    control(gm, "Erase").click()

    expect(gm.get_by_text("None yet.")).to_be_visible()
    catch_up(campaign, ana)
    expect(ana.locator(".face img")).to_have_count(0)
