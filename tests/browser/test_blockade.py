from playwright.sync_api import expect

from tests.browser.hands import (
    close_dialog,
    control,
    from_menu,
    log,
    open_dialog,
    order,
    points,
    press,
    row,
    stamina,
    throw,
)
from tests.chromium import LAPTOP, PHONE, button


def make_character(gm, name, stamina, player="The GM", trait=None, item=None):
    editor = open_dialog(gm, "New character")
    editor.get_by_role("textbox", name="Name").fill(name)
    editor.get_by_label("Played by").select_option(label=player)
    editor.get_by_label("Stamina, before Load").fill(str(stamina))
    if trait:
        editor.get_by_label("Trait", exact=True).fill(trait[0])
        editor.get_by_label("Grade").first.select_option(str(trait[1]))
    if item:
        editor.get_by_label("Item", exact=True).fill(item[0])
        editor.get_by_label("Grade").last.select_option(str(item[1]))
        editor.get_by_role("spinbutton", name="Load", exact=True).fill(str(item[2]))
    press(gm, "Create the character")


def test_a_gm_and_three_players_play_the_blockade_from_the_home_page_to_its_end(new_page):
    gm = new_page(LAPTOP)
    gm.goto("/")
    gm.get_by_label("Campaign name").fill("The Road to Shallowford")
    gm.get_by_label("Your name").fill("Gwen")
    button(gm, "Create the campaign").click()
    from_menu(gm, "Campaign settings").get_by_label("Real dice").check()
    press(gm, "Save the settings")
    make_character(gm, "Donna", 9, "Whoever claims it", trait=("Brawling", 1))
    make_character(gm, "Frank", 9, "Whoever claims it", item=("Armor", 0, 1))
    make_character(gm, "El", 9, "Whoever claims it", ("Frail", -1), ("Walking stick", 2, 2))
    make_character(gm, "Follower", 8, item=("Quarterstaff", 0, 2))
    open_dialog(gm, "Follower")
    press(gm, "Make three")
    invite = open_dialog(gm, "Invite").get_by_label("Link").input_value()
    close_dialog(gm)

    donna, frank, el = players = [new_page(PHONE) for _ in range(3)]
    for page, person, character in zip(players, ["Ana", "Ben", "Cy"], ["Donna", "Frank", "El"], strict=True):
        page.goto(invite)
        page.get_by_label("Your name").fill(person)
        button(page, "Join as a player").click()
        expect(control(page, f"Play {character}")).to_be_visible()
        press(page, f"Play {character}")

    setup = open_dialog(gm, "Set up a conflict")
    setup.get_by_label("Objective").fill("Get past the blockade")
    setup.get_by_role("textbox", name="Party 1").fill("Pilgrims")
    setup.get_by_role("textbox", name="Party 2").fill("Followers")
    press(gm, "Start the conflict")

    # The opening Roll: +5 against +6, and 15 against 12.
    expect(donna.get_by_role("heading", name="Your Turn, Donna")).to_be_visible()
    donna.get_by_label("Stakes").fill("Force our way past")
    donna.get_by_label("Violent").check()
    press(donna, "Contested Roll")
    press(frank, "Frank joins")
    press(el, "El joins")
    for page, justification in [(donna, "Brawling +1"), (frank, "Armor +1"), (el, "Walking stick +4")]:
        press(page, justification)
    press(gm, "El: Frail −1")
    gm.get_by_label("Your Stakes").fill("Hold the road")
    press(gm, "All oppose")
    press(gm, "Quarterstaff +2 ×3")
    expect(el.locator(".side .total")).to_have_text(["+5", "+6"])
    expect(el.locator(".odds").first).to_have_text("win 34% tie 11% lose 56%")
    expect(control(donna, "Ready")).to_be_in_viewport(ratio=1)
    throw(donna, 6, 4)
    throw(gm, 3, 3)
    for page in (gm, *players):
        expect(page.locator(".side .total")).to_have_text(["15", "12"])
        expect(page.locator(".verdict")).to_be_in_viewport()
    expect(stamina(gm, "Follower 3")).to_have_text("2")
    expect(order(el)).to_have_text(["Donna", "Frank", "El", "Follower 1", "Follower 2", "Follower 3"])

    # El's offer is modified; El rejects that, and the table finds the modification fair.
    open_dialog(el, "Offer a concession").get_by_label("Terms").fill("I turn back, and leave the cart.")
    press(el, "Make the offer")
    gm.get_by_label("Or add terms").fill("And the mule.")
    press(gm, "Modify")
    expect(points(donna, "El")).to_have_attribute("data-points", "4")
    press(el, "Reject")
    for page, ballot in [(gm, "Fair"), (donna, "Fair"), (el, "Unfair")]:
        press(page, ballot)
    expect(frank.locator("#concession")).to_contain_text("Voted: Gwen, Ana, Cy")
    expect(frank.locator("#concession")).not_to_contain_text("fair")
    press(frank, "Fair")
    expect(el.locator(".verdict")).to_have_text("The table finds it fair: El pays the bank a fate point.")
    expect(points(donna, "El")).to_have_attribute("data-points", "3")
    expect(points(donna, "Follower 1")).to_have_attribute("data-points", "0")
    press(el, "Finish the story")
    expect(control(el, "Offer a concession")).to_contain_text("consequence")
    expect(control(el, "Offer a concession")).to_be_disabled()

    # Donna loses by 3, 7 against 10, and a mild consequence absorbs 2 of it.
    press(donna, "Again: Force our way past")
    press(gm, "All oppose")
    throw(donna, 3, 3)
    throw(gm, 2, 2)
    donna.get_by_label("Mild consequence").fill("Split lip")
    expect(control(donna, "Take the harm")).to_contain_text("leaves 6 Stamina")
    press(donna, "Take the harm")
    expect(stamina(frank, "Donna")).to_have_text("6")

    # That lets El offer again.
    expect(control(el, "Offer a concession")).to_be_enabled()
    offer = open_dialog(el, "Offer a concession")
    offer.get_by_label("Terms").fill("I flee at the sight of her")
    offer.get_by_label("Split lip").check()
    expect(offer.get_by_label("Terms")).to_have_value("I flee at the sight of her Split lip ")
    press(el, "Make the offer")
    press(gm, "Accept")
    el.get_by_label("The story").fill("El hobbles off into the trees.")
    press(el, "Finish the story")
    expect(row(donna, "El")).to_contain_text("Conceded")

    frank.get_by_label("Stakes").fill("Walk through them")
    press(frank, "Contested Roll")
    press(gm, "All decline")
    for page in (gm, *players):
        expect(page.locator("#outcome")).to_contain_text("Victory to Pilgrims")
        expect(log(page)).to_contain_text("El hobbles off into the trees.")
