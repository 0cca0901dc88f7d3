"""Preparing scenes and playing them, with the world and countdowns."""

import pytest
from playwright.sync_api import expect

from tests.api import blockade
from tests.browser.hands import (
    agreeing,
    close_dialog,
    control,
    from_menu,
    inspect,
    log,
    open_dialog,
    press,
    unfold,
)
from tests.browser.test_budgets import at_most, counting
from tests.chromium import button
from tests.ferry import crossing
from tests.pictures import picture


@pytest.fixture
def ferry(http):
    campaign = crossing(http)
    campaign.do("conflict.end")
    return campaign


def test_a_scene_is_prepared_in_private_and_starts_in_one_click(sit, ferry):
    gm, mara = counting(sit(ferry, "GM")), sit(ferry, "Mara")
    gm.on(
        "dialog",
        lambda question: question.accept() if question.type == "beforeunload" else question.dismiss(),
    )
    prep = open_dialog(gm, "Prep")
    prep.get_by_label("Name", exact=True).fill("The warehouse")
    prep.get_by_label("What everyone sees").fill("Crates to the rafters.")
    prep.get_by_label("Zones").fill("Gantry - Floor - Dock")
    prep.get_by_label("A new hidden character").fill("Voss")
    press(gm, "Add them")
    prep.get_by_role("combobox", name="Voss hidden").select_option(label="Gantry")
    prep.get_by_role("combobox", name="Mara", exact=True).select_option(label="Dock")
    for place, name in enumerate(["Lamp oil", "A trapdoor"]):
        prep.get_by_role("textbox", name="Aspect").nth(place).fill(name)
    button(prep, "Add an aspect").click()
    expect(prep.get_by_label("Where the aspect is").last.locator("option")).to_have_count(4)
    prep.get_by_label("Where the aspect is").first.select_option(label="Floor")
    prep.get_by_role("checkbox", name="Hidden").nth(1).check()
    button(prep, "Add a countdown").click()
    prep.get_by_role("textbox", name="Its name").fill("The watch comes")
    unfold(gm, "It opens with a conflict")
    prep.get_by_label("Objective").fill("Get the ledger out")
    gm.reload()
    expect(prep.get_by_role("combobox", name="Voss hidden").locator(":checked")).to_have_text("Gantry")
    expect(prep.get_by_label("Where the aspect is").first.locator(":checked")).to_have_text("Floor")
    inspect(gm)
    press(gm, "Keep the scene")
    expect(prep.locator(".prepared")).to_contain_text("The warehouse")
    expect(prep.get_by_label("Name", exact=True)).to_have_value("")

    (kept,) = ferry.view()["prepared_scenes"]
    control(gm, "Edit The warehouse").click()
    press(gm, "Save the scene")
    assert ferry.view()["prepared_scenes"] == [kept]
    assert [(zone["name"], len(zone["characters"])) for zone in kept["zones"]] == [
        ("Gantry", 1),
        ("Floor", 0),
        ("Dock", 1),
    ]
    assert [tuple(one.values()) for one in kept["aspects"]] == [
        ("Lamp oil", False, "Floor"),
        ("A trapdoor", True, None),
    ]
    close_dialog(gm)
    expect(mara.locator("body")).not_to_contain_text("Voss")

    expect(control(gm, "Start The warehouse")).to_contain_text("reveals Voss")
    with at_most(1, gm):
        press(gm, "Start The warehouse")
    for words in ("The warehouse", "The watch comes", "Lamp oil", "Gantry"):
        expect(mara.locator(".stage")).to_contain_text(words)
    expect(mara.locator("h1")).to_contain_text("Get the ledger out")
    expect(mara.locator("body")).not_to_contain_text("trapdoor")


def test_a_handout_is_put_before_the_players_and_a_countdown_runs_out(sit, http):
    campaign = blockade(http, start=False)
    campaign.do("countdown.add", name="Dusk", boxes=2, outcome="The gate shuts", secret=True)
    gm, donna = sit(campaign, "GM"), sit(campaign, "Donna")
    world = open_dialog(gm, "World")
    control(gm, "New handout").click()
    world.get_by_label("Name").fill("A toll board")
    world.get_by_label("Text").fill("Pilgrims pay <b>double</b>.")
    world.locator("[type=file]").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": picture()}
    )
    expect(world.locator("[name=picture]")).not_to_have_value("")
    press(gm, "Keep it hidden")
    expect(world.locator("#world-handout")).to_contain_text("hidden")
    inspect(gm)
    expect(from_menu(donna, "The world")).to_contain_text("Nothing yet")
    close_dialog(donna)

    with agreeing(gm) as asked:
        control(gm, "Hand over A toll board").click()
    assert asked == ["This shows A toll board to everyone. Go ahead?"]
    expect(donna.locator(".handout")).to_contain_text("Pilgrims pay <b>double</b>.")
    expect(donna.get_by_role("img", name="A toll board")).to_have_js_property("naturalWidth", 64)
    inspect(donna)
    press(gm, "Put away")
    expect(donna.locator(".handout")).to_have_count(0)

    press(gm, "Mark a box of Dusk")
    expect(donna.get_by_role("img", name="1 of 2 marked")).to_be_visible()
    expect(donna.locator("body")).not_to_contain_text("The gate shuts")
    with agreeing(gm):
        control(gm, "Mark a box of Dusk").click()
    expect(log(donna)).to_contain_text("Time runs out for Dusk: “The gate shuts”")


def test_a_pilgrims_gm_makes_a_hidden_character_while_preparing(sit, http):
    campaign = blockade(http, start=False)
    gm = sit(campaign, "GM")
    prep = open_dialog(gm, "Prep")
    prep.get_by_label("A new hidden character").fill("Bandit")
    prep.get_by_label("Stamina").fill("7")
    press(gm, "Add them")
    expect(prep.get_by_role("combobox", name="Bandit hidden")).to_be_visible()
    (bandit,) = (one for one in campaign.view()["characters"] if one["name"] == "Bandit")
    assert bandit["stamina"] == 7


def test_the_scene_that_starts_is_in_sight_while_another_is_up_next(sit, ferry):
    ferry.do("scene.end")
    for name in ("The warehouse", "The flats"):
        ferry.do("scene.prepare", name=name, zones=[{"name": "Gantry"}, {"name": "Floor"}])
    gm = sit(ferry, "GM")
    press(gm, "Start The warehouse")
    expect(gm.locator(".up-next")).to_contain_text("The flats")
    expect(gm.locator("#scene-head")).to_be_in_viewport(ratio=1)


def test_a_handout_makes_room_for_a_question_and_for_a_conflict(sit, ferry):
    letter = ferry.do("world.add", kind="handout", name="A letter", text="Come alone.", hidden=True)["id"]
    ferry.do("world.reveal", entry=letter)
    mara = sit(ferry, "Mara")
    text = mara.locator(".handout").get_by_text("Come alone.")
    expect(text).to_be_visible()

    ferry.do(
        "conflict.start",
        objective="Get away",
        parties=[{"name": "Us", "characters": ferry.ids(["Mara"])}],
        situation="Fog",
    )
    expect(text).to_be_hidden()
    question = mara.locator("#controls .urgent")
    expect(question).to_be_visible()
    assert question.bounding_box()["y"] < mara.locator("#scene-head").bounding_box()["y"]
    mara.locator(".handout summary").click()
    expect(text).to_be_visible()
