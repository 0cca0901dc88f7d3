import time

from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import from_menu, inspect, log, press


def test_the_gm_sets_a_deadline_and_a_phone_with_a_wrong_clock_counts_it_down(http, sit):
    campaign = blockade(http)
    gm, donna = sit(campaign, "GM"), sit(campaign, "Donna")
    donna.clock.set_system_time(time.time() + 3 * 86_400)

    from_menu(gm, "Campaign settings").get_by_label("Deadline for a move").select_option(label="4 hours")
    with donna.expect_response("**/healthz") as asked_the_time:
        press(gm, "Save the settings")

    assert asked_the_time.value.ok
    for page in (gm, donna):
        expect(page.locator("time-left")).to_contain_text("4 hours left")
        expect(page.locator("#waiting")).to_contain_text("then a pass")
        inspect(page)
    campaign.do("campaign.update", settings={"deadline_seconds": 2 * 86_400})
    expect(donna.locator("time-left")).to_contain_text("2 days left")


def test_a_deadline_that_the_screen_does_not_offer_is_shown_and_kept(http, sit):
    campaign = blockade(http, deadline_seconds=5400)
    gm = sit(campaign, "GM")

    settings = from_menu(gm, "Campaign settings")
    expect(settings.get_by_label("Deadline for a move").locator(":checked")).to_have_text(
        "1 hour and 30 minutes"
    )
    settings.get_by_label("Real dice").check()
    press(gm, "Save the settings")

    assert campaign.view()["settings"].items() >= {"deadline_seconds": 5400, "real_dice": True}.items()


def test_the_gm_acts_for_a_player_whose_wait_has_no_mild_move(http, sit):
    campaign = blockade(http)
    campaign.do("concession.offer", character="Follower 1", to="El", terms="We let you by.")
    gm = sit(campaign, "GM")

    campaign.do("campaign.update", settings={"deadline_seconds": 1})

    expect(gm.locator("#controls")).to_contain_text("Time has run out for El to answer.")
    assert "Your decision" in gm.title()
    gm.locator("#controls").get_by_role("button", name="Act for El").click()
    press(gm, "Accept")
    expect(log(gm)).to_contain_text("Follower 1 concedes. (Time ran out.)")


def test_under_a_deadline_nobody_is_chided_for_being_offline(http, sit):
    campaign = blockade(http)
    gm = sit(campaign, "GM")
    expect(gm.locator(".stage")).to_contain_text("Donna is offline")

    campaign.do("campaign.update", settings={"deadline_seconds": 86_400})

    expect(gm.locator("time-left")).to_be_visible()
    for part in (".stage", "#waiting"):
        expect(gm.locator(part)).not_to_contain_text("offline")
