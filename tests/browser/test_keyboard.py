from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import answered, control, log
from tests.chromium import LAPTOP


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(120):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def key(page, name):
    """A key that gives a command."""
    with answered(page) as reply:
        page.keyboard.press(name)
    assert reply.value.ok, reply.value.text()


def choose(page, name):
    tab_to(page, control(page, name))
    page.keyboard.press("Shift")  # if the focus was here already, Enter and Enter would be one double press
    key(page, "Enter")


def write(page, label, text):
    expect(page.get_by_label(label)).to_be_focused()
    page.keyboard.type(text)


def test_a_whole_conflict_is_played_by_keyboard(sit, http):
    campaign = blockade(http, start=False)
    for name in ("Frank", "El"):
        campaign.do("seat.update", seat=campaign.seats[name], away=True)
    gm, donna = sit(campaign, "GM"), sit(campaign, "Donna", LAPTOP)

    gm.keyboard.press("p")
    write(gm, "Objective", "Get past the blockade")
    key(gm, "Enter")
    expect(donna.get_by_role("heading", name="Your Turn")).to_be_visible()
    donna.keyboard.press("m")
    write(donna, "Stakes", "Force past")
    key(donna, "Enter")
    choose(donna, "Brawling +1")

    expect(control(gm, "All oppose")).to_be_visible()
    gm.keyboard.press("m")
    write(gm, "Your Stakes", "Hold the road")
    key(gm, "Enter")
    choose(gm, "Quarterstaff +2 ×3")
    key(gm, "r")
    expect(donna.locator(".side .tag")).to_contain_text("ready")
    key(donna, "r")
    expect(gm.locator(".verdict")).to_be_visible()

    gm.keyboard.press("c")
    write(gm, "Terms", "I step aside.")
    choose(gm, "Make the offer")
    choose(donna, "Reject")
    choose(donna, "Fair")
    choose(gm, "Fair")
    choose(gm, "Finish the story")

    expect(control(donna, "Again")).to_be_visible()
    donna.keyboard.press("Escape")
    key(donna, "a")
    choose(gm, "All decline")
    expect(donna.locator("#outcome")).to_contain_text("Victory to Our heroes")
    donna.keyboard.press("/")
    write(donna, "Say something", "/roll 2d6+1")
    key(donna, "Enter")
    expect(log(gm).locator(".line").last.locator(".die")).to_have_count(2)
