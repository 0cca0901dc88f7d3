"""One gesture gives one move, to the button that was aimed at."""

import pytest
from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import control, from_menu, log, open_dialog, press, stamina, unfold
from tests.browser.thumbs import GAPS, Thumb
from tests.chromium import button
from tests.servers import eventually


@pytest.fixture
def thumb(sit):
    """Every question is agreed to, and kept in `asked`."""

    def thumb(campaign, name):
        hand = Thumb(sit(campaign, name), campaign)
        hand.asked = []
        hand.page.on("dialog", lambda question: (hand.asked.append(question.message), question.accept()))
        return hand

    return thumb


def test_a_double_click_brings_in_one_hidden_reserve_after_asking(thumb, http):
    campaign = blockade(http)
    for number in range(len(GAPS) + 1):
        campaign.do("character.create", name=f"Lurker {number}", stamina=4, visibility="hidden")
    gm = thumb(campaign, "GM")

    for gap in GAPS:
        gm.double_tap(control(gm.page, "In for Followers"), gap)

    assert gm.line.types == ["conflict.add"] * len(GAPS)
    assert gm.asked[0] == "This reveals Lurker 0 to everyone. Go ahead?"
    assert campaign.character(f"Lurker {len(GAPS)}")["visibility"] == "hidden"


def test_nobody_is_made_a_gm_by_a_second_click_or_a_declined_question(sit, http):
    campaign = blockade(http)
    gm = Thumb(sit(campaign, "GM"), campaign)
    from_menu(gm.page, "People")
    unfold(gm.page, "Donna")
    gm.page.once("dialog", lambda question: question.accept())
    gm.double_tap(control(gm.page, "Make a spectator"), 400)

    asked = []
    gm.page.once("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    gm.tap(control(gm.page, "Make a second GM"))
    gm.settle()

    assert asked == ["Donna becomes a GM, and sees every secret. Go ahead?"]
    assert [seat["role"] for seat in campaign.view()["seats"] if seat["name"] == "Donna"] == ["spectator"]
    expect(gm.page.locator("#refusal")).to_be_empty()


def test_a_pressed_button_shows_it_and_takes_no_more_until_answered(thumb, http):
    campaign = blockade(http, start=False)
    gm = thumb(campaign, "GM")
    gm.line.faults.append("slow")

    gm.tap(control(gm.page, "Start session"))
    gm.line.wait_until_held()
    expect(control(gm.page, "Start session")).to_have_attribute("aria-busy", "true")
    gm.again(1500)
    gm.line.release()
    gm.settle()

    assert campaign.view()["session"] == 1


@pytest.mark.parametrize("name", ["Donna", "GM"])
def test_two_taps_on_push_count_twice_and_it_keeps_its_place(thumb, http, name):
    campaign = blockade(http)
    campaign.do("seat.update", seat=campaign.seats["Donna"], away=name == "GM")
    campaign.do("roll.declare", character="Donna", contested=False, stakes="Climb")
    hand = thumb(campaign, name)
    push = hand.page.locator("#controls [data-repeats][name=command]")

    hand.tap(push)
    place = push.bounding_box()
    for gap in (60, 400):
        hand.settle()
        hand.again(gap)
    hand.settle()

    assert hand.line.accepted == ["roll.push"] * 3
    assert push.bounding_box() == pytest.approx(place, abs=1.5)


def test_each_click_on_a_stepper_counts_even_before_the_last_is_answered(thumb, http):
    campaign = blockade(http)
    gm = thumb(campaign, "GM")
    gm.line.faults.append("held")

    gm.tap(control(gm.page, "Take 1 Stamina from El"))
    gm.again(100)
    gm.again(100)
    gm.line.wait_until_held()
    gm.line.release()

    expect(stamina(gm.page, "El")).to_have_text("4")


def test_enter_never_picks_among_buttons_and_twice_is_once(thumb, http):
    campaign = blockade(http)
    campaign.do("character.update", character="Donna", items=[{"name": "Rope"}, {"name": "Lamp"}])
    donna = thumb(campaign, "Donna")
    unfold(donna.page, "Use")
    donna.page.get_by_label("How").fill("Carefully")

    for _ in range(2):
        donna.page.keyboard.press("Enter")
    donna.settle()
    assert donna.line.types == []
    donna.page.keyboard.press("Tab")
    donna.page.keyboard.press("Enter")

    expect(log(donna.page)).to_contain_text("Lamp")


_NO_LONG_TIMERS = """() => {
    const soon = setTimeout;
    window.setTimeout = (run, delay) => (delay > 1000 ? 0 : soon(run, delay));
}"""


def test_a_push_waits_for_a_press_on_a_fold_to_end(sit, http):
    campaign = blockade(http)
    donna = sit(campaign, "Donna")
    pushes = []
    donna.on("websocket", lambda socket: socket.on("framereceived", lambda push: pushes.append(push)))
    donna.reload()
    donna.locator("summary", has_text="Interact").hover()
    eventually(lambda: donna.evaluate("true") and pushes)
    donna.evaluate(_NO_LONG_TIMERS)  # a press holds a push back only so long
    donna.mouse.down()
    campaign.do("countdown.add", name="The tide", boxes=4)
    eventually(lambda: donna.evaluate("true") and "The tide" in "".join(pushes))
    assert "The tide" not in donna.locator(".stage").inner_text()
    donna.mouse.up()

    expect(donna.get_by_label("What does Donna do?")).to_be_visible()
    expect(donna.locator(".stage")).to_contain_text("The tide")


def test_shortcuts_in_any_layout_but_never_while_composing(thumb, http):
    campaign = blockade(http)
    gm = thumb(campaign, "GM")
    chat = gm.page.get_by_label("Say something")
    chat.focus()
    chat.dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    expect(chat).to_be_focused()
    chat.blur()

    for key in ("U", "г"):
        press(gm.page, "Take 1 Stamina from El")
        expect(stamina(gm.page, "El")).to_have_text("6")
        gm.page.locator("body").dispatch_event("keydown", {"key": key, "code": "KeyU"})
        expect(stamina(gm.page, "El")).to_have_text("7")


def test_a_double_click_makes_one_character_and_touches_nothing_behind_the_dialog(thumb, http):
    campaign = blockade(http, start=False)
    gm = thumb(campaign, "GM")
    open_dialog(gm.page, "New character").get_by_label("Name", exact=True).fill("Wolf")
    gm.page.get_by_label("Stamina", exact=True).fill("4")

    gm.double_tap(button(gm.page, "Create the character"), 150)

    assert len(gm.line.moves) == 1
    expect(gm.page.locator("#dialog")).to_be_hidden()


def test_an_unknown_slash_word_is_asked_about_and_a_whisper_to_nobody_is_refused(sit, http):
    campaign = blockade(http)
    gm = sit(campaign, "GM")
    chat, asked = gm.get_by_label("Say something"), []
    gm.once("dialog", lambda question: (asked.append(question.message), question.dismiss()))

    chat.fill("/hush the abbot is lying")
    chat.press("Enter")
    expect(chat).to_have_value("/hush the abbot is lying")
    chat.fill("/w Dona the abbot is lying")
    chat.press("Enter")

    expect(gm.locator("#refusal")).not_to_be_empty()
    expect(chat).to_have_value("/w Dona the abbot is lying")
    assert asked == ["Concede does not know /hush. Post this line to everyone?"]
    assert "abbot" not in campaign.page(by="El").text
