"""The most clicks that each common task may take, as the browser itself counts them."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.api import Campaign, blockade
from tests.browser.hands import close_dialog, control, from_menu, log, open_dialog, press, row, stamina
from tests.chromium import PHONE, button
from tests.ferry import crossing, dice

_COUNTER = 'addEventListener("pointerdown", () => sessionStorage.clicks++, true)'


def counting(page):
    page.add_init_script(_COUNTER)
    if page.url != "about:blank":
        page.evaluate(_COUNTER)
    return page


@contextmanager
def at_most(clicks, page):
    page.evaluate("sessionStorage.clicks = 0")
    yield
    assert 0 < int(page.evaluate("sessionStorage.clicks")) <= clicks


def test_from_the_home_page_to_playing_the_example(new_page):
    page = counting(new_page())
    page.goto("/")
    with at_most(2, page):
        button(page, "Try the example").click()
        gm, donna = (page.get_by_title(f"{name}'s screen").content_frame for name in ("GM", "Donna"))
        expect(donna.get_by_role("heading", name="Your Turn")).to_be_visible()
        expect(stamina(gm, "Donna")).to_have_text("9")

    assert row(gm, "Donna").locator(".bar").bounding_box()["width"] > 40


def test_from_the_invite_to_holding_a_prepared_character(new_page, http):
    campaign = Campaign(http)
    campaign.do("character.create", name="Donna", stamina=9, claimable=True)
    page = counting(new_page(PHONE))
    page.goto(f"/join/{campaign.invite}")
    with at_most(3, page):
        page.get_by_label("Your name").click()
        page.keyboard.type("Ana")
        button(page, "Join as a player").click()
        button(page, "Play Donna").click()
        expect(page.locator(".vitals")).to_contain_text("Donna")


def test_a_second_attack_and_the_gms_answers_to_both(sit, http):
    campaign = blockade(http)
    gm, donna = (counting(sit(campaign, name)) for name in ("GM", "Donna"))
    donna.get_by_label("Stakes").fill("Force past")
    press(donna, "Contested Roll")
    press(donna, "Brawling +1")
    with at_most(5, gm):
        gm.get_by_label("Your Stakes").click()
        gm.keyboard.type("Hold the road")
        for name in ("All oppose", "Quarterstaff +2 ×3", "Ready"):
            press(gm, name)
    press(donna, "Ready")
    first = campaign.view()["last_roll"]

    with at_most(3, donna):
        press(donna, "Again: Force past")
        with at_most(2, gm):
            press(gm, "All oppose")
            press(gm, "Ready")
        press(donna, "Ready")

    second = campaign.view()["last_roll"]
    assert second["id"] != first["id"]
    for roll in (first, second):
        sides = [(side["stakes"], side["modifier"]) for side in roll["sides"]]
        assert sides == [("Force past", 1), ("Hold the road", 6)]


def test_the_gms_small_chores_and_a_ballot(sit, http):
    campaign = blockade(http, start=False)
    campaign.do("character.create", name="Wolf", stamina=4)
    gm = counting(sit(campaign, "GM"))

    with at_most(2, gm):
        open_dialog(gm, "Wolf")
        press(gm, "Make three")
        expect(gm.locator(".row-name", has_text="Wolf")).to_have_text(["Wolf 1", "Wolf 2", "Wolf 3"])
    for name, left in [
        ("Take 1 Stamina from El", "6"),
        ("Give El 1 Stamina", "7"),
        ("Undo", "6"),
        ("Rest the party", "7"),
    ]:
        with at_most(1, gm):
            press(gm, name)
            expect(stamina(gm, "El")).to_have_text(left)
    expect(log(gm).locator("s")).to_have_text("The GM takes El's Stamina from 6 to 7.")

    parties = [{"name": name, "characters": campaign.ids([name])} for name in ("El", "Wolf")]
    campaign.do("conflict.start", objective="Get away", initiator="El", parties=parties)
    campaign.do("concession.offer", by="El", character="El", to="Wolf", terms="I drop the food.")
    campaign.do("concession.reject", character="Wolf")
    with at_most(1, gm):
        press(gm, "Fair")
        expect(control(gm, "Fair")).to_have_attribute("aria-pressed", "true")


def test_under_standing_orders_a_fate_attack_takes_one_answer_and_its_defense_no_tap(sit, http):
    ferry = crossing(http)
    gm, mara = (counting(sit(ferry, name)) for name in ("GM", "Mara"))
    # The server throws the defense. Against +9 with Fight +4, the hit is from 1 to 9.
    ferry.do("character.update", character="Mara", tracks=[{"name": "physical", "boxes": [9]}])
    ferry.do("character.update", character="Captain Rusk", skills={"Fight": 5, "Notice": 2})
    ferry.do("turn.pass", character="Mara")
    with at_most(3, gm):
        from_menu(gm, "Standing orders")
        press(gm, "Ask me least")
    close_dialog(gm)
    button(mara, "Sheet", exact=True).click()
    with at_most(2, mara):
        open_dialog(mara, "Standing orders")
        press(mara, "Ask me least")
    expect(control(mara, "Take the stress")).to_have_attribute("aria-pressed", "true")
    close_dialog(mara)
    expect(mara.locator("#my-sheets")).to_contain_text("let results stand; take stress")

    mara.evaluate("sessionStorage.clicks = 0")
    for number, face in enumerate(dice(4), 1):
        gm.get_by_label(f"Die {number}").first.select_option(str(face))
    with at_most(1, gm):
        press(gm, "Attack Mara")
        expect(log(mara)).to_contain_text("Mara's standing order")

    assert mara.evaluate("sessionStorage.clicks") == "0"
    assert ferry.character("Mara")["stress"] == {"physical": [True]}
    assert [wait["for"] for wait in ferry.view()["waiting"]] == ["turn"]
