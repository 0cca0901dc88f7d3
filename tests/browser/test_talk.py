import re

from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import answered, control, inspect, log, open_dialog, press
from tests.browser.test_budgets import at_most, counting
from tests.chromium import button


def say(page, *lines):
    for line in lines[:-1]:
        page.keyboard.type(line)
        page.keyboard.press("Shift+Enter")
    page.keyboard.type(lines[-1])
    with answered(page):
        page.keyboard.press("Enter")


def choose(page, name):
    open_dialog(page, "Speak as someone")
    control(page, name).click()
    expect(page.locator("#chat")).to_be_focused()


def test_the_gm_speaks_as_someone_and_narrates(sit, http):
    campaign = blockade(http)
    campaign.do("character.create", name="Warden", stamina=9, visibility="hidden")
    gm = counting(sit(campaign, "GM", timezone_id="Asia/Kolkata"))

    with at_most(2, gm):
        dialog = open_dialog(gm, "Speak as someone")
        expect(dialog).not_to_contain_text("Warden")
        control(gm, "Follower 2").click()
    expect(gm.locator("#manner")).to_contain_text(re.compile("As .Follower 2"))
    say(gm, "*Far* enough.", "<b>Turn back.</b>")
    spoken = log(gm).locator(".line").last
    expect(spoken.locator(".words em")).to_have_text("Far")
    assert spoken.locator(".words").inner_text() == "Far enough.\n<b>Turn back.</b>"
    expect(spoken.locator(".face")).to_be_visible()
    minute = (int(spoken.locator("time").get_attribute("datetime")[14:16]) + 30) % 60
    expect(spoken.locator("time")).to_contain_text(f":{minute:02}")

    gm.wait_for_selector(".tapped", state="detached")
    choose(gm, "The narrator")
    say(gm, "Rain sets in.")
    expect(log(gm).locator(".narration .words")).to_have_text("Rain sets in.")
    inspect(gm)


def test_a_whisper_is_noticed_on_another_tab_and_answered_in_one_tap(sit, http):
    campaign = blockade(http)
    gm, el = sit(campaign, "GM"), counting(sit(campaign, "El"))

    choose(gm, "Only El")
    gm.keyboard.type("You know")
    gm.reload()
    expect(gm.locator("#manner")).to_contain_text(re.compile("Whisper to .El"))
    gm.locator("#chat").press("End")
    say(gm, " the seal.")
    campaign.do("chat.say", "Donna", text="Meanwhile")
    expect(log(el)).to_contain_text("Meanwhile")
    el.reload()
    expect(el.locator("#whispered")).to_contain_text("You know the seal.")
    expect(el).to_have_title(re.compile("A whisper"))
    inspect(el)

    with at_most(1, el):
        el.locator("#whispered button").tap()
        say(el, "I forged it.")
    expect(el.locator("#whispered")).to_be_hidden()
    expect(log(gm).locator(".incoming")).to_contain_text("I forged it.")
    expect(button(gm, "Reply")).to_have_count(1)
    assert not re.search("seal|forged", campaign.page(by="Donna").text)
    inspect(el)


def test_a_pause_is_one_tap_and_everyone_sees_it(sit, http):
    campaign = blockade(http)
    gm, donna = sit(campaign, "GM"), counting(sit(campaign, "Donna"))

    with at_most(1, donna):
        press(donna, "Pause")
    for page in (gm, donna):
        expect(page.locator("#pause")).to_contain_text("Play is paused.")
        inspect(page)
    expect(control(donna, "Pass")).to_have_attribute("title", "Play is paused.")
    expect(button(donna, "Play on")).to_have_count(0)

    press(gm, "Play on")
    expect(donna.locator("#pause")).to_be_empty()
    press(donna, "Pass")
