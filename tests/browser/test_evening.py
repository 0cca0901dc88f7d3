from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import control, log, open_dialog, press, row, stamina, throw


def test_two_conflicts_with_a_rest_a_mis_click_and_a_player_who_drops_out(sit, http):
    campaign = blockade(http, start=False, real_dice=True)
    gm, donna = sit(campaign, "GM"), sit(campaign, "Donna")
    for objective in ("Get past the blockade", "Cross the ford"):
        open_dialog(gm, "Set up a conflict").get_by_label("Objective").fill(objective)
        press(gm, "Keep for later")
    press(gm, "Start session 1")

    press(gm, "Start Get past the blockade")
    donna.get_by_label("Stakes").fill("Force past")
    donna.get_by_label("Violent").check()
    press(donna, "Contested Roll")
    gm.get_by_label("Your Stakes").fill("Hold the road")
    press(gm, "All oppose")
    throw(donna, 6, 4)
    throw(gm, 4, 4)
    press(gm, "That settles it")
    expect(donna.locator("#outcome")).to_contain_text("Victory to Our heroes")
    expect(stamina(gm, "Donna")).to_have_text("8")

    press(gm, "Rest the party")
    expect(stamina(gm, "Donna")).to_have_text("9")
    expect(stamina(gm, "Follower 1")).to_have_text("3")

    press(gm, "Start Cross the ford")
    press(donna, "Pass")
    press(gm, "Undo: Donna's pass")
    expect(log(gm).locator("s").first).to_have_text("Donna passes.")
    expect(control(donna, "Again: Force past")).to_be_visible()
    donna.close()
    press(gm, "Mark Donna as away")
    press(gm, "Again: Force past")
    press(gm, "All decline")

    expect(gm.locator("#outcome")).to_contain_text("Cross the ford")
    expect(gm.locator(".roll")).to_have_count(0)  # the last dice were thrown in the other conflict
    expect(row(gm, "Donna")).to_contain_text("9/9")
