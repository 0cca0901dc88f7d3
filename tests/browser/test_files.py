"""Moving a campaign by its file, deleting one, and blanking a text, by clicks."""

import pytest
from playwright.sync_api import expect

from tests.api import blockade
from tests.campaign_files import exported
from tests.chromium import PHONE, assert_accessible, button


def choose(page, data):
    page.get_by_label("Campaign file").set_input_files(
        {"name": "road.json", "mimeType": "application/json", "buffer": data}
    )
    button(page, "Import the campaign").click()


def test_a_gm_imports_a_campaign_and_hands_out_its_links(new_page, http):
    file, gm, donna = exported(blockade(http)), new_page(), new_page(PHONE)
    gm.goto("/")
    assert_accessible(gm)

    choose(gm, file[:-50])
    expect(gm.get_by_role("alert")).to_contain_text("cut short")
    assert_accessible(gm)
    choose(gm, file)
    donna.goto(gm.get_by_label("Donna").input_value())
    assert_accessible(gm)
    button(gm, "Copy").first.click()
    expect(button(gm, "Copied")).to_be_visible()
    gm.get_by_role("link", name="Go to the table").click()
    button(donna, "seat on this device").click()

    for page in (gm, donna):
        expect(page.locator("#headline")).to_contain_text("Get past the blockade")


def test_a_campaign_is_imported_once_whatever_the_browser_repeats(new_page, http):
    gm, posts = new_page(), []
    gm.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    gm.goto("/import")
    file = {"name": "campaign.json", "mimeType": "application/json", "buffer": exported(blockade(http))}
    gm.get_by_label("Campaign file").set_input_files(file)

    button(gm, "Import the campaign").dblclick()
    expect(gm.get_by_role("link", name="Go to the table")).to_be_visible()
    gm.get_by_role("link", name="Go to the table").click()
    gm.wait_for_selector("#sync", state="attached")
    gm.go_back()
    gm.reload()

    expect(gm.get_by_role("heading", name="Import a campaign")).to_be_visible()
    assert len(posts) == 1


def test_an_import_that_gets_no_answer_says_so(new_page):
    gm = new_page()
    gm.goto("/import")
    gm.route("**/import", lambda route: route.abort())

    choose(gm, b"{}")

    expect(gm.get_by_role("alert")).to_contain_text("did not answer")
    expect(button(gm, "Import the campaign")).to_be_enabled()


@pytest.mark.parametrize("path", ["/", "/import"])
def test_the_page_says_that_an_import_is_under_way(new_page, path):
    gm = new_page(PHONE)
    gm.goto(path)
    gm.route("**/import", lambda route: None)  # never answered

    choose(gm, b"{}")

    expect(gm.get_by_role("status")).to_contain_text("Importing")
    expect(button(gm, "Import the campaign")).to_be_disabled()
    assert_accessible(gm)


def test_a_gm_saves_the_export_and_deletes_the_campaign(sit, http):
    game = blockade(http)
    gm, el = sit(game, "GM"), sit(game, "El")
    gm.locator("[data-opens=menu]").click()
    button(gm, "settings").click()
    gm.get_by_role("link", name="Delete the campaign").click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Download the campaign first").click()
    assert download.value.path().read_bytes() == exported(game)
    assert_accessible(gm)

    gm.get_by_label("cannot be undone").check()
    button(gm, "Delete the campaign").click()

    expect(gm.get_by_role("heading")).to_have_text("The Road to Shallowford is deleted")
    assert_accessible(gm)
    expect(el.locator("#connection")).to_contain_text("no longer works")
    assert game.get().status_code == 401


def test_a_blanked_text_leaves_an_open_page(sit, http):
    game = blockade(http)
    seq = game.do("chat.say", by="El", text="My <b>password</b> is\nswordfish")["seq"]
    gm, frank = sit(game, "GM"), sit(game, "Frank")
    expect(frank.locator("#lines")).to_contain_text("swordfish")
    gm.goto(f"/c/{game.id}/blank/{seq}")
    expect(gm.get_by_label("My <b>password</b>")).to_be_checked()
    assert_accessible(gm)

    button(gm, "Blank these words").click()

    expect(gm.get_by_role("heading")).to_have_text("The words are gone")
    assert_accessible(gm)
    expect(frank.locator(f"#line-{seq} .words")).to_have_text("[blanked]")
    assert "swordfish" not in frank.content()
