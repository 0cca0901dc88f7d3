"""Called rolls, the GM's hand and the order, by hand and within their budgets."""

from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import agreeing, catch_up, control, inspect, log, open_dialog, order, press, unfold
from tests.browser.test_budgets import at_most, counting
from tests.ferry import crossing, dice


def answer(page, name):
    return page.locator(".call li").filter(has=page.locator(".answer-who", has_text=name))


def test_everyone_notice_against_good(sit, http):
    campaign = crossing(http, real_dice=False)
    gm, mara = (counting(sit(campaign, name)) for name in ("GM", "Mara"))
    expect(control(gm, "Call a roll")).to_be_in_viewport(ratio=1)
    with at_most(3, gm):
        open_dialog(gm, "Call a roll").get_by_label("Notice").check()
        press(gm, "Good")
    expect(control(mara, "Roll Notice")).to_be_in_viewport(ratio=1)
    inspect(mara)
    with at_most(1, mara):
        press(mara, "Roll Notice")
        expect(answer(gm, "Mara").locator(".die")).to_have_count(4)
    inspect(gm)

    press(gm, "Close the call")
    expect(mara.locator(".call")).to_contain_text("excused")
    expect(mara.get_by_role("heading", name="Your Turn")).to_be_visible()


def test_a_secret_challenge_in_pilgrims_passages(sit, http):
    campaign = blockade(http)
    gm, frank = (counting(sit(campaign, name)) for name in ("GM", "Frank"))
    open_dialog(gm, "Call a roll")
    form = open_dialog(gm, "Several tasks")
    form.get_by_label("Title").fill("The ford")
    form.get_by_label("Remove this task").last.click()
    for place, stakes in enumerate(["Lead the mule", "Hold the rope"]):
        form.get_by_label("Stakes").nth(place).fill(stakes)
    form.get_by_role("combobox").nth(1).select_option(label="−3 to the Roll")
    form.get_by_label("Secret difficulty").nth(1).check()
    press(gm, "Set the challenge")

    expect(frank.locator(".called-roll")).to_contain_text("Hold the rope at a secret difficulty")
    with agreeing(gm):
        control(gm, "Show it").click()
    expect(frank.locator(".called-roll")).to_contain_text("at −3")
    expect(control(frank, "Roll")).to_be_in_viewport(ratio=1)
    with at_most(1, frank):
        press(frank, "Roll")
    answer(gm, "Donna").locator("summary").click()
    press(gm, "Roll for Donna")
    expect(log(frank)).to_contain_text("The challenge “The ford” is over.")


def test_the_gms_hand_on_a_roll_and_on_the_order(sit, http):
    campaign = crossing(http)
    gm, mara = sit(campaign, "GM"), sit(campaign, "Mara")
    open_dialog(gm, "Reorder")
    first, second = order(mara).all_text_contents()[:2]
    for name in (second, first):
        press(gm, f"Go now: {name}")
        expect(order(mara).first).to_have_text(name)
    gm.keyboard.press("Escape")

    fields = {"action": "overcome", "skill": "Whistling", "difficulty": 1, "dice": dice(2)}
    campaign.do("roll.declare", "Mara", character="Mara", **fields)
    catch_up(campaign, gm)
    unfold(gm, "Adjust the roll")
    press(gm, "Good")
    gm.get_by_label("What bears on it?").fill("A following wind")
    press(gm, "Add to Mara")
    expect(mara.locator(".verdict")).to_contain_text("A tie")
    gm.get_by_label("The cost").fill("The lantern goes out")
    press(gm, "Say it")
    expect(mara.locator(".fate-roll")).to_contain_text("The cost: The lantern goes out")
    inspect(gm)
