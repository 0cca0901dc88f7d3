"""The layout check's tour of asking for a seat back."""

from tests.asking import answer, ask, waiting
from tests.chromium import button


def seat_requests(table):
    table.make_characters()
    campaign = table.campaign
    yield "no-seat", table.page(table.path)
    asker = table.page(f"/join/{campaign.invite}")
    asker.get_by_label("Your name").fill(table.friend)
    button(asker, "Join as a player").click()
    button(asker, "That is me").wait_for()
    yield "namesake", asker
    button(asker, "That is me").click()
    asker.wait_for_selector("#code")
    yield "waiting-for-a-seat", asker
    ask(campaign, "GM")
    gm = table.sit("GM")
    gm.locator("#askers .primary").click(trial=True)
    yield "seat-requests", gm
    gm.locator("#askers summary").click()
    yield "seat-requests-folded", gm
    answer(campaign, waiting(campaign)[0], let_in=False)
    asker.get_by_text("did not let you in").wait_for()
    yield "not-let-in", asker
