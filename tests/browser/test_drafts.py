"""What a person has entered stays as they left it."""

from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import catch_up, control, from_menu, log, open_dialog, press, stamina, unfold
from tests.browser.thumbs import Line
from tests.chromium import PHONE, button


def said(page):
    return page.locator("#lines .chat .words")


def test_a_turns_choices_outlast_a_concession_and_come_back_with_a_cancelled_roll(sit, http):
    campaign = blockade(http)
    donna = sit(campaign, "Donna")
    stakes, violent, target = (donna.get_by_label(label) for label in ("Stakes: what", "Violent", "Target"))
    stakes.fill("Shove past")
    violent.check()
    target.select_option(label="Against Follower 3")

    def is_as_left():
        expect(stakes).to_have_value("Shove past")
        expect(violent).to_be_checked()
        expect(target).to_have_value(campaign.characters["Follower 3"])

    campaign.do("concession.offer", by="El", character="El", to="Follower 1", terms="I go.")
    expect(stakes).to_be_hidden()
    campaign.do("concession.withdraw", by="El", character="El")
    is_as_left()
    press(donna, "Contested Roll")
    expect(control(donna, "Push")).to_be_visible()
    campaign.do("roll.cancel", character="Donna")
    is_as_left()


def test_an_offer_outlasts_a_reload_and_being_withdrawn(sit, http):
    campaign = blockade(http)
    el = sit(campaign, "El")
    open_dialog(el, "Offer a concession")
    to, terms = el.locator("#dialog select"), el.get_by_label("Terms")
    to.select_option(campaign.characters["Follower 2"])
    terms.fill("We turn back.")

    el.reload()
    expect(to).to_have_value(campaign.characters["Follower 2"])
    press(el, "Make the offer")
    assert campaign.view()["concession"]["to"] == campaign.characters["Follower 2"]
    press(el, "Withdraw the offer")
    expect(el.locator("#concession")).to_be_hidden()
    open_dialog(el, "Offer a concession")

    expect(terms).to_have_value("We turn back.")


def test_lines_typed_on_a_slow_line_arrive_apart_in_order_and_once(sit, http):
    campaign = blockade(http)
    gm = sit(campaign, "GM")
    line, chat = Line(gm), gm.get_by_label("Say something")
    line.faults += ["held", "lost", "lost", "502", "lost"]

    for words in ("wait", "no", "no"):
        chat.press_sequentially(words)
        chat.press("Enter")
    expect(gm.locator(".unsent")).to_have_text(["wait", "no", "no"])
    line.wait_until_held()
    line.release()
    expect(gm.locator("#refusal")).to_contain_text("has not answered yet")

    expect(gm.locator(".unsent")).to_have_count(0)
    expect(said(gm)).to_have_text(["wait", "no", "no"])
    expect(gm.locator("#refusal")).to_be_empty()


def test_a_line_that_never_left_is_sent_after_a_reload(sit, http):
    campaign = blockade(http)
    gm = sit(campaign, "GM")
    gm.route("**/commands?*", lambda route: route.abort())
    gm.get_by_label("Say something").fill("still here")
    gm.keyboard.press("Enter")
    expect(gm.locator(".unsent")).to_be_visible()

    gm.goto("/")
    gm.unroute("**/commands?*")
    gm.go_back()
    gm.reload()

    expect(said(gm)).to_have_text(["still here"])


def test_a_slow_reply_leaves_a_later_dialog_alone(sit, http):
    campaign = blockade(http)
    gm = sit(campaign, "GM")
    line = Line(gm)
    line.faults.append("held")
    open_dialog(gm, "Effects, encounters").get_by_label("Effect", exact=True).fill("Smoke")
    control(gm, "Add the effect").click()
    line.wait_until_held()
    gm.keyboard.press("Escape")
    notes = from_menu(gm, "GM notes").get_by_role("textbox")

    line.release()
    catch_up(campaign, gm)
    expect(notes).to_be_visible()
    gm.keyboard.press("Escape")

    expect(open_dialog(gm, "Effects, encounters").get_by_label("Effect", exact=True)).to_have_value("")


def test_an_edit_is_dropped_only_when_that_is_agreed_to_and_then_for_good(sit, http):
    campaign = blockade(http)
    campaign.do("campaign.update", gm_notes="The abbot lies.")
    gm, answers = sit(campaign, "GM"), [False, False, False, True]
    gm.on("dialog", lambda question: question.accept() if answers.pop(0) else question.dismiss())
    notes = from_menu(gm, "GM notes").get_by_role("textbox")
    notes.fill("oops")

    for _ in range(3):
        gm.keyboard.press("Escape")
        expect(notes).to_have_value("oops")
    gm.keyboard.press("Escape")

    expect(from_menu(gm, "GM notes").get_by_role("textbox")).to_have_value("The abbot lies.")
    assert answers == []


def test_words_typed_while_a_save_is_on_its_way_are_the_next_edit(sit, http):
    campaign = blockade(http)
    gm = sit(campaign, "GM")
    line = Line(gm)
    line.faults.append("held")
    notes = from_menu(gm, "GM notes").get_by_role("textbox")
    notes.fill("The abbot")
    control(gm, "Save the notes").click()
    line.wait_until_held()
    notes.fill("The abbot lies.")

    line.release()
    expect(gm.locator("[name=opened]")).to_have_value('{"gm_notes":"The abbot"}')
    press(gm, "Save the notes")

    assert campaign.view()["gm_notes"] == "The abbot lies."


def test_an_untouched_menu_keeps_its_choice_when_another_comes_first(sit, http):
    campaign = blockade(http)
    campaign.do("conflict.remove", character="Follower 2")
    campaign.do("conflict.remove", character="Frank")
    campaign.do("conflict.remove", character="El")
    donna = sit(campaign, "Donna")
    unfold(donna, "Help")
    helped = donna.get_by_label("Whose next Roll")
    expect(helped).to_have_value(campaign.characters["Follower 1"])

    campaign.do("conflict.add", character="Frank", party="Pilgrims")

    expect(helped.locator("option").first).to_have_text("Frank")
    catch_up(campaign, donna)
    expect(helped).to_have_value(campaign.characters["Follower 1"])


def test_an_editors_rows_outlast_a_reload_while_the_sheet_changes(sit, http):
    campaign = blockade(http, start=False)
    traits = [{"name": "Frail", "grade": -1}, {"name": "Lore", "grade": 2}]
    campaign.do("character.update", character="El", traits=traits)
    gm = sit(campaign, "GM")
    gm.on("dialog", lambda question: question.accept())
    open_dialog(gm, "El")
    open_dialog(gm, "Edit the sheet")
    names = gm.get_by_label("Trait", exact=True)
    names.nth(1).fill("Old lore")
    button(gm, "Remove this row").first.click()
    button(gm, "Add a Trait").click()
    names.last.fill("Stubborn")
    held = [{key: one[key] for key in ("id", "name", "grade")} for one in campaign.character("El")["traits"]]
    campaign.do("character.update", character="El", traits=[{"name": "Limp", "grade": -2}, *held])

    gm.reload()
    expect(names).to_have_count(3)
    press(gm, "Save the sheet")

    assert [one["name"] for one in campaign.character("El")["traits"]] == ["Limp", "Old lore", "Stubborn"]


def test_a_typed_consequence_stays_in_its_slot_when_another_is_recorded(sit, http):
    campaign = blockade(http, real_dice=True)
    campaign.do("roll.declare", character="Donna", contested=True, violent=True, stakes="Shove")
    campaign.do("roll.oppose", character="Follower 1", stakes="Hold")
    campaign.do("roll.ready", character="Donna", dice=[1, 1])
    campaign.do("roll.ready", character="Follower 1", dice=[4, 4])
    donna = sit(campaign, "Donna")
    donna.get_by_label("Moderate consequence").fill("Cracked rib")

    campaign.do("consequence.record", character="Donna", name="Winded", severity="mild")

    expect(donna.get_by_label("Mild consequence")).to_be_hidden()
    expect(donna.get_by_label("Moderate consequence")).to_have_value("Cracked rib")
    expect(donna.get_by_label("Severe consequence")).to_have_value("")


def test_a_number_can_be_made_negative_without_a_minus_key(sit, http):
    campaign = blockade(http)
    campaign.do("roll.declare", character="Donna", contested=False, stakes="Climb")
    donna = sit(campaign, "Donna")
    unfold(donna, "Situation")
    donna.get_by_label("What bears on it?").fill("Rain")
    button(donna, "Change the sign").click()

    press(donna, "Add it")

    assert campaign.view()["roll"]["sides"][0]["modifier"] == -1


def test_a_push_that_cannot_be_shown_is_made_up_for(sit, http):
    campaign = blockade(http)
    gm = sit(campaign, "GM")
    catch_up(campaign, gm)
    gm.locator(f"#row-{campaign.characters['El']}").evaluate("row => row.remove()")
    gm.evaluate("console.error = () => {}")  # here, the push is meant to go wrong

    campaign.do("character.adjust", character="El", stamina=-2)

    expect(stamina(gm, "El")).to_have_text("5")


def test_a_phone_marks_new_talk_and_shows_the_latest_news(sit, http):
    campaign = blockade(http)
    el = sit(campaign, "El", PHONE)
    campaign.do("chat.say", text="Your move soon")
    expect(el.locator("#latest")).to_contain_text("Your move soon")
    expect(el.locator(".unread")).to_be_attached()

    el.locator("#latest").click()

    expect(log(el)).to_be_visible()
    expect(el.locator(".unread")).not_to_be_attached()
