"""The layout check's tour of the forecast."""

from tests.browser.hands import catch_up, control, open_dialog


def forecasts(table):
    table.make_characters()
    table.conflict("conflict.prepare")
    gm, player = table.sit("GM"), table.sit(table.hero)
    open_dialog(gm, "How hard is this?").get_by_text("Chance to win").wait_for(timeout=120_000)
    yield "how-hard", gm
    table.conflict()
    table.play("concession.offer", table.hero, to=table.foe, terms=table.words.prose)
    gm.get_by_text("out of date").wait_for()
    yield "outdated-forecast", gm
    table.do(**table.campaign.get("/forecast").json()["show"])
    control(gm, "Close").click()
    catch_up(table.campaign, gm, player)
    yield "shown-forecast", gm
    player.locator("#forecast summary").click()
    yield "players-forecast", player
