"""What a page says of a move while its form is being filled in."""

from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import catch_up, control, from_menu, open_dialog, press


def test_the_harm_button_follows_what_is_named_and_what_the_gm_does(http, sit):
    campaign = blockade(http, real_dice=True)
    campaign.do("roll.declare", "Donna", character="Donna", stakes="Leap", contested=False, violent=True)
    campaign.do("roll.ready", "Donna", character="Donna", dice=[1, 1])  # 5 harm, against 8 Stamina
    donna = sit(campaign, "Donna")
    take = control(donna, "Take the harm")
    expect(take).to_contain_text("leaves 3 Stamina")

    donna.get_by_label("Mild consequence").fill("Winded")
    expect(take).to_contain_text("leaves 5 Stamina")
    campaign.do("character.adjust", character="Donna", stamina=-5)
    expect(take).to_contain_text("and be Taken Out")
    donna.get_by_label("Moderate consequence").fill("Sprain")
    expect(take).to_contain_text("leaves 3 Stamina")
    press(donna, "Take the harm")

    assert campaign.character("Donna")["stamina"] == 3


def test_a_copy_joins_its_originals_side_and_two_tabs_keep_each_others_notes(http, sit):
    campaign = blockade(http, start=False)
    gm = sit(campaign, "GM")
    setup = open_dialog(gm, "Set up a conflict")
    setup.get_by_label("Objective").fill("Hold the ford")
    setup.get_by_label("Follower 2", exact=True).select_option("0")

    setup.get_by_label("One more like Follower 2").click()
    expect(setup.get_by_label("Follower 4", exact=True)).to_have_value("0")
    catch_up(campaign, gm)
    press(gm, "Start the conflict")

    heroes = campaign.view()["conflict"]["parties"][0]["characters"]
    assert heroes[3:] == [campaign.character(f"Follower {number}")["id"] for number in (2, 4)]

    from_menu(gm, "GM notes").get_by_label("Only a GM").fill("The ford floods.")
    campaign.do("campaign.update", gm_notes="The abbot lies.")
    press(gm, "Save the notes")
    from_menu(gm, "Campaign settings").get_by_label("Real dice").check()
    campaign.do("campaign.update", settings={"harm": "shared"})
    press(gm, "Save the settings")

    view = campaign.view()
    assert view["gm_notes"] == "The abbot lies.\nThe ford floods."
    assert (view["settings"]["real_dice"], view["settings"]["harm"]) == (True, "shared")
