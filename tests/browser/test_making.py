"""Making a character with the guide, advice as one types, and the library."""

from playwright.sync_api import expect

from tests.api import Campaign, blockade
from tests.browser.hands import agreeing, control, inspect, open_dialog, press, row
from tests.browser.test_budgets import at_most, counting
from tests.chromium import button
from tests.ferry import crossing


def newcomer(sit, http, ruleset, **settings):
    campaign = Campaign(http, ruleset, **settings)
    campaign.join("Ana")
    return campaign, sit(campaign, "Ana")


def test_a_new_player_fills_the_pyramid_and_pays_for_a_fourth_stunt(sit, http):
    campaign, ana = newcomer(sit, http, "fate")
    guide = open_dialog(ana, "Make a character")
    guide.get_by_label("Name", exact=True).fill("Ines")
    ana.keyboard.press("Enter")
    ana.keyboard.type("Smuggler with a conscience")
    guide.get_by_label("Trouble").fill("Owes the Guild")
    guide.get_by_label("Great (+4), slot 1").select_option("Physique")
    guide.get_by_label("Good (+3), slot 1").select_option("Physique")
    expect(guide).to_contain_text("In more than one slot: Physique")
    guide.get_by_label("Good (+3), slot 1").select_option("Drive")
    expect(guide).to_contain_text("2 of 10 slots filled")
    expect(guide.locator(".track", has_text="physical").locator(".box")).to_have_text(["1", "2", "3", "4"])
    for number in range(4):
        if number:
            button(guide, "Add a stunt").click()
        guide.get_by_label("What it does").last.fill(f"Trick {number}")
    expect(guide).to_contain_text("Refresh 2.")
    inspect(ana)

    ana.on("dialog", lambda leaving: leaving.accept())
    ana.reload()
    expect(guide).to_contain_text("Refresh 2.")
    press(ana, "Create the character")

    ines = campaign.character("Ines")
    assert (ines["skills"], ines["refresh"], ines["fate_points"]) == ({"Physique": 4, "Drive": 3}, 2, 2)
    assert [one["name"] for one in ines["aspects"]] == ["Smuggler with a conscience", "Owes the Guild"]
    assert (len(ines["stunts"]), ines["seat"]) == (4, campaign.seats["Ana"])


def test_a_new_pilgrim_is_shown_what_their_load_costs(sit, http):
    campaign, ana = newcomer(sit, http, "pilgrims")
    guide = open_dialog(ana, "Make a character")
    guide.get_by_label("Name", exact=True).fill("El")
    guide.get_by_label("Stamina").fill("9")
    guide.get_by_label("Item", exact=True).fill("Walking stick")
    guide.get_by_label("Grade").last.select_option("2")
    guide.get_by_label("Load", exact=True).fill("2")
    expect(guide).to_contain_text("Maximum Stamina 7, with 2 Load. In a Roll: Walking stick +4.")
    press(ana, "Create the character")

    assert campaign.character("El")["max_stamina"] == 7


def test_the_editor_advises_as_one_types_and_saves_all_the_same(sit, http):
    campaign = crossing(http)
    gm = sit(campaign, "GM")
    button(row(gm, "Mara"), "Mara", exact=True).click()
    button(gm, "Edit the sheet").click()
    editor = gm.get_by_role("dialog")
    editor.get_by_label("Lore", exact=True).select_option("6")
    expect(editor.get_by_text("Above the cap of Great (+4): Lore +6.")).to_be_in_viewport()
    press(gm, "Save the sheet")

    expect(sit(campaign, "Mara").locator("#my-sheets .advice")).to_contain_text("Lore +6")


def test_a_kept_character_comes_into_the_conflict_as_a_mob_of_four(sit, http):
    campaign = crossing(http)
    campaign.do("template.add", name="Rat", sheet={"skills": {"Fight": 1}})
    gm = counting(sit(campaign, "GM"))

    with at_most(3, gm):
        open_dialog(gm, "Library").get_by_label("A mob").check()
        press(gm, "Rat")
        expect(gm.locator("#order .row", has_text="Rat")).to_contain_text("Mob of 4")


def test_the_gm_keeps_renames_offers_and_removes_a_template_that_a_player_starts_from(sit, http):
    campaign = blockade(http, start=False)
    campaign.join("Ana")
    gm, ana = sit(campaign, "GM"), sit(campaign, "Ana")
    button(row(gm, "Follower 1"), "Follower 1", exact=True).click()
    button(gm, "Keep as a template").click()
    button(gm, "Rename, offer or remove Follower").click()
    gm.locator("#template-name").fill("Warden")
    gm.get_by_label("Offer it to players").check()
    with agreeing(gm) as asked:
        control(gm, "Save").click()
    assert asked == ["This shows the template Warden to everyone. Go ahead?"]

    open_dialog(ana, "Make a character")
    button(ana, "Start from one of the GM's").click()
    ana.get_by_label("Your character's name").fill("Ash")
    press(ana, "Warden")
    expect(ana.locator(".vitals")).to_contain_text("Ash")

    button(gm, "Rename, offer or remove Warden").click()
    button(gm, "its characters stay").click()
    expect(gm.get_by_role("dialog")).to_contain_text("None yet")
    assert [item["name"] for item in campaign.character("Ash")["items"]] == ["Quarterstaff"]
