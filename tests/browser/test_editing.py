from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import (
    answered,
    catch_up,
    close_dialog,
    control,
    log,
    open_dialog,
    order,
    press,
    unfold,
)
from tests.chromium import LAPTOP, button
from tests.ferry import crossing

ODD_NAME = 'St. "J.R." <b>O\'Neil</b> 🐉 שלום'


def edit_sheet(page, name):
    open_dialog(page, name)
    control(page, "Edit the sheet").click()
    expect(page.get_by_role("heading", name=f"Edit {name}")).to_be_visible()
    return page.get_by_role("dialog")


def test_a_push_disturbs_no_text_caret_focus_choice_dialog_or_scrolled_log(sit, http):
    campaign = blockade(http)
    for line in range(40):
        campaign.do("chat.say", text=f"Line {line}")
    donna = sit(campaign, "Donna", LAPTOP)
    stakes, target, scroll = (
        donna.get_by_label("Stakes"),
        donna.get_by_label("Target"),
        donna.locator("#scroll"),
    )
    catch_up(campaign, donna)
    scroll.hover()
    donna.mouse.wheel(0, -9000)
    expect(scroll).to_have_js_property("scrollTop", 0)
    target.select_option(label="Against Follower 3")
    donna.get_by_label("Violent").check()
    unfold(donna, "Interact")
    stakes.fill("Force past")
    for _ in "past":
        stakes.press("ArrowLeft")

    campaign.do("character.adjust", character="Donna", stamina=-1)
    campaign.do("conflict.remove", character="Follower 1")
    catch_up(campaign, donna)
    donna.keyboard.type("our way ")

    expect(donna.get_by_text("Move 40 ft")).to_be_visible()
    expect(stakes).to_have_value("Force our way past")
    expect(target).to_have_value(campaign.characters["Follower 3"])
    expect(donna.get_by_label("Violent")).to_be_checked()
    expect(donna.get_by_label("What does Donna do?")).to_be_visible()
    expect(scroll).to_have_js_property("scrollTop", 0)

    open_dialog(donna, "Offer a concession").get_by_label("Terms").fill("We turn")
    campaign.do("turn.pass", character="Donna")
    catch_up(campaign, donna)
    donna.keyboard.type(" back")
    expect(donna.get_by_label("Terms")).to_have_value("We turn back")


def test_the_gm_and_a_player_save_the_same_sheet_and_closing_an_edit_asks_first(sit, http):
    campaign = blockade(http)
    gm, donna = sit(campaign, "GM"), sit(campaign, "Donna", LAPTOP)
    gms, hers = edit_sheet(gm, "Donna"), edit_sheet(donna, "Donna")
    gms.get_by_label("Grade").first.select_option("3")
    hers.get_by_label("Trait", exact=True).fill("Boxing")
    campaign.do("character.adjust", character="Donna", stamina=-2)

    asked = []
    donna.once("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    button(donna, "Close", exact=True).click()
    assert asked == ["Close without saving your changes?"]
    press(gm, "Save the sheet")
    press(donna, "Save the sheet")

    sheet = campaign.character("Donna")
    assert (sheet["stamina"], [(one["name"], one["grade"]) for one in sheet["traits"]]) == (
        7,
        [("Boxing", 3)],
    )


def test_a_corrected_aspect_keeps_its_free_invoke_beside_one_that_the_gm_added_meanwhile(sit, http):
    ferry = crossing(http)
    aspects = ferry.character("Mara")["aspects"]
    ferry.do("aspect.grant", aspect=aspects[0]["id"], to="Mara")
    mara = sit(ferry, "Mara", LAPTOP)
    sheet = edit_sheet(mara, "Mara")
    sheet.get_by_placeholder("High concept").fill("Retired smuggler")
    sheet.get_by_label("Bonus").first.fill("")
    ferry.do("character.update", character="Mara", aspects=[*aspects, "Owes Oswin"])

    press(mara, "Save the sheet")

    now = ferry.character("Mara")
    first, *_, last = now["aspects"]
    assert (first["name"], first["free_invokes"], last["name"]) == ("Retired smuggler", 1, "Owes Oswin")
    assert now["stunts"][0]["bonus"] == 0


def test_odd_and_shared_names_show_as_typed_and_a_text_past_the_limit_is_refused_but_kept(sit, http):
    campaign = blockade(http)
    gm = sit(campaign, "GM")
    for name in ("Follower 1", "Follower 2"):
        edit_sheet(gm, name).get_by_role("textbox", name="Name").fill(ODD_NAME)
        press(gm, "Save the sheet")
    expect(order(gm).filter(has_text="Neil")).to_have_text([ODD_NAME, ODD_NAME])
    expect(log(gm)).to_contain_text(f"Follower 2 is now called {ODD_NAME}.")

    with answered(gm):
        button(gm, f"Take 1 Stamina from {ODD_NAME}").last.click()
    twins = [one["stamina"] for one in campaign.view()["characters"] if one["name"] == ODD_NAME]
    assert twins == [6, 5]
    expect(open_dialog(gm, "St.").locator("#dialog-title")).to_have_text(ODD_NAME)
    close_dialog(gm)

    chat, longest = gm.get_by_label("Say something"), "w" * 10_000
    chat.fill(longest + "!")
    chat.press("Enter")
    expect(gm.get_by_role("alert")).to_contain_text("10,000")
    expect(chat).to_have_value(longest + "!")
    chat.fill(longest)
    chat.press("Enter")
    expect(log(gm)).to_contain_text(longest)
    assert gm.locator("#scroll").evaluate("log => log.scrollWidth <= log.clientWidth")
