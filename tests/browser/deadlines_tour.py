"""The layout check's tour of deadlines: the time left, and a wait that is left to the GM."""

from playwright.sync_api import expect

from tests.browser.hands import catch_up


def against_the_clock(table):
    table.make_characters()
    table.do("campaign.update", settings={"deadline_seconds": 86_400})
    table.conflict()
    gm, hero = (table.sit(name) for name in ("GM", table.hero))
    expect(hero.locator("time-left")).to_contain_text("24 hours left")
    yield "the-time-left", hero
    table.play("concession.offer", table.foe, to=table.hero, terms=table.words.prose)
    table.do("campaign.update", settings={"deadline_seconds": 1})
    expect(gm.get_by_text("Wait for them, or decide it.")).to_be_visible()
    catch_up(table.campaign, gm, hero)
    yield "left-to-the-gm", gm
    yield "overdue", hero
