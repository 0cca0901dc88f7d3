"""The forecast, from the GM's question to the players' phones."""

from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import inspect, log, open_dialog, press

RUNNING = 120_000  # ms


def test_the_gm_weighs_an_offer_and_shows_the_table_until_play_moves_on(sit, http):
    campaign = blockade(http)
    gm, el = sit(campaign, "GM"), sit(campaign, "El")
    campaign.do("concession.offer", "El", character="El", to="Follower 1", terms="We turn back.")
    expect(el.locator("#concession")).to_be_visible()
    expect(el.get_by_role("button", name="fight on")).to_have_count(0)

    dialog = open_dialog(gm, "What if they fight on?")
    expect(dialog.get_by_role("progressbar")).to_be_visible()
    expect(dialog).to_contain_text("From 300 runs, to within 6 points.", timeout=RUNNING)
    inspect(gm)

    campaign.do("character.adjust", character="Follower 2", stamina=-3)
    expect(dialog).to_contain_text("out of date")
    dialog.get_by_role("button", name="Run it again").click()
    expect(dialog.get_by_role("button", name="Show the table")).to_be_visible(timeout=RUNNING)
    expect(el.locator("#forecast")).to_be_hidden()
    press(gm, "Show the table")

    wins = campaign.get("/forecast").json()["parties"][0]["wins"]
    expect(el.locator("#forecast").get_by_role("row", name="Pilgrims")).to_contain_text(f"{wins:.0%}")
    expect(log(el)).to_contain_text(f"Pilgrims {wins:.0%}")
    el.locator("#forecast summary").click()
    inspect(el)

    campaign.do("concession.accept", character="Follower 1")
    campaign.do("concession.narrate", "El", character="El")
    expect(el.locator("#forecast")).to_be_hidden()
