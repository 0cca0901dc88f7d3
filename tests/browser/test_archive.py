import re

import pytest
from playwright.sync_api import expect

from tests.api import blockade
from tests.archive import put_to_the_vote, rule, seqs, start, the_blockade_is_forced
from tests.chromium import assert_accessible, button


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_an_old_ruling_is_three_clicks_into_the_archive(http, sit):
    table = blockade(http)
    rule(table, "We turn back, and leave the cart.", "fair")
    for week in range(7):
        table.do("conflict.end")
        table.do("session.start")
        start(table, f"Week {week}")
        for name in ("Donna", "Frank", "El"):
            rule(table, "I run for it.", "unfair", by=name)
    page = sit(table, "El")
    page.goto(f"/c/{table.id}/archive")

    link(page, "Rulings").click()
    expect(page.locator(".ruling")).to_have_count(20)
    expect(page.get_by_text("leave the cart")).to_have_count(0)
    page.get_by_label("With the words").click()
    page.keyboard.type("cart")
    button(page, "Filter").click()

    expect(page.locator(".ruling .verdict")).to_have_text(["The offer was fair"])
    expect(page.locator(".ruling .verdict")).to_be_in_viewport()


def test_a_replay_is_stepped_scrubbed_and_played_and_each_moment_has_a_link(http, sit):
    table = the_blockade_is_forced(http)
    page = sit(table, "GM")
    link(page, "Archive").click()
    link(page, "Replay").click()
    news, board, scrubber = page.locator(".heard.now"), page.locator("#board"), page.get_by_role("slider")

    button(page, "Step forward").click()
    expect(board).to_contain_text("Force past")
    page.keyboard.press("ArrowRight")
    expect(board).to_contain_text("Hold the road")
    button(page, "Step back").click()
    expect(board).not_to_contain_text("Hold the road")

    box = scrubber.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=12)
    page.mouse.up()
    expect(board).to_contain_text("Victory to Pilgrims")

    (modified,) = seqs(table, "concession.modified")
    scrubber.fill(str(modified))
    expect(news.first).to_contain_text("Without the mule.")
    expect(page).to_have_url(re.compile(f"/replay/{modified + 1}$"))
    page.reload()
    expect(board).to_contain_text("Without the mule.")

    button(page, "Donna", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("8 of 9")
    button(page, "Close").click()

    page.clock.install()
    button(page, "Play", exact=True).click()
    for told in ("accepts the modification", "El limps away", "Victory goes to Pilgrims"):
        expect(page.locator("#announcer")).to_contain_text(told)
        page.clock.fast_forward(6000)
    expect(button(page, "Play", exact=True)).to_be_visible()


@pytest.mark.parametrize("name", ["GM", "El"])
def test_every_page_is_accessible_and_fits_its_screen(http, sit, name):
    table = the_blockade_is_forced(http)
    table.do("chat.say", text="W" * 300)
    page = sit(table, name)
    (conflict,), (thrown,) = seqs(table, "conflict.started"), seqs(table, ".*dice_fell")
    paths = ["", "/conflicts", f"/conflicts/{conflict}", f"/replay/{thrown}", "/rulings", "/ledger", "/dice"]
    paths += ["/characters", f"/characters/{table.ids('El')}", "/search?q=w", "/chronicle"]

    for path in paths:
        page.goto(f"/c/{table.id}/archive{path}")
        for summary in page.locator("summary").all():
            summary.click()
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], path
        assert_accessible(page)


def test_the_gms_note_is_one_tap_from_the_next_ballot(http, sit):
    table = blockade(http)
    rule(table, "We turn back, and leave the cart.", "fair")
    gm = sit(table, "GM")
    gm.goto(f"/c/{table.id}/archive/rulings")
    gm.get_by_text("Add a note").click()
    gm.get_by_label("Your note").fill("x" * 10_001)
    button(gm, "Save the note").click()
    expect(gm.get_by_role("alert")).to_contain_text("10,000")
    gm.get_by_label("Your note").fill("A cart is a real loss.")
    gm.get_by_label("Players can read it").check()
    button(gm, "Save the note").click()
    expect(gm.locator(".notice")).to_contain_text("A cart is a real loss.")

    put_to_the_vote(table, "I leave the cart too.", by="Frank")
    donna = sit(table, "Donna")
    button(donna, "Similar earlier rulings").click()
    expect(donna.get_by_role("dialog")).to_contain_text("A cart is a real loss.")
    assert_accessible(donna)
    button(donna, "Back to the ballot").click()
    expect(donna.get_by_role("dialog")).to_be_hidden()


def test_a_returning_player_is_greeted_until_they_dismiss_it(http, sit):
    table = the_blockade_is_forced(http)
    table.do("session.start")
    page = sit(table, "El")

    expect(page.locator("#last-time")).to_contain_text("Victory went to Pilgrims")
    assert_accessible(page)
    button(page, "Dismiss").click()
    with page.expect_response("**/last-time*") as greeting:
        page.reload()
    greeting.value.finished()
    table.do("chat.say", text="Shall we?")
    expect(page.locator("#lines")).to_contain_text("Shall we?")
    expect(page.locator("#last-time")).to_have_count(0)


def test_times_are_in_the_browsers_zone_from_the_first_visit(http, new_page):
    table = blockade(http)
    page = new_page(timezone_id="Asia/Kathmandu", extra_http_headers=table.headers())
    page.goto(f"/c/{table.id}/archive", wait_until="commit")

    expect(page.locator(".recap time")).to_have_attribute("datetime", re.compile(r"\+05:45$"))
