from playwright.sync_api import expect

from tests.api import blockade
from tests.chromium import button


def test_a_double_click_blanks_one_line_which_leaves_an_open_archive(sit, http):
    game = blockade(http)
    seq = game.do("chat.say", by="El", text="Donna")["seq"]
    gm, el = sit(game, "GM"), sit(game, "El")
    el.goto(f"/c/{game.id}/archive/search?q=donna")
    expect(el.locator("main")).to_contain_text("El: Donna")
    gm.goto(f"/c/{game.id}/blank/{seq}")

    button(gm, "Blank these words").dblclick()

    expect(gm.get_by_role("heading")).to_have_text("Blanked, but not everywhere")
    el.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(el.locator("main")).not_to_contain_text("El: Donna")
    expect(el.locator("main")).to_contain_text("Donna enters the story")
