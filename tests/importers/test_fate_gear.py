"""Ratings, gear, tied stunts, mobs, growth, conditions and lasting tracks, in a roster and from Fari."""

import pytest

from app.importers import checking, csv_out, files
from app.importers.rosters import roster_of
from app.rules.refusal import Invalid
from tests.importers.fari_files import block, boxes, maren, saved, section, sheet, text
from tests.importers.importing import Importing


def brought(data, by="gm", **settings):
    table = Importing("fate", **settings)
    table.seat("Ann")
    warnings = table.bring(data, by)
    return table.characters[0], warnings


def row(**cells):
    headings = [heading.replace("_", " ") for heading in cells]
    return csv_out.write([["Name", *headings], ["Maren", *cells.values()]])


def gear(character):
    return [tuple(one.values()) for one in character["gear"]]


SWORD, MAIL = ("Sword", 2, 0, "physical", True), ("Mail", 0, 1, "physical", True)


@pytest.mark.parametrize(
    "cell",
    [
        "Sword (Weapon:2); Mail (Armor:1)",
        "Sword (weapon 2), Mail [Armour: 1]",
        "Sword Weapon:2\nMail: Armor:1",
        "• Sword, Weapon:2\n• Mail – Armor +1, in use",
    ],
)
def test_gear_as_people_write_it(cell):
    character, warnings = brought(row(Gear=cell))

    assert (gear(character), warnings) == ([SWORD, MAIL], [])


def test_gear_can_be_put_away_or_for_another_harm_or_have_no_rating():
    character, _ = brought(row(Equipment="Wit (Weapon:1, Armor:2, mental, stowed); Rope"))

    assert gear(character) == [("Wit", 1, 2, "mental", False), ("Rope", 0, 0, "physical", True)]


@pytest.mark.parametrize(
    ("weapon", "armor", "own", "pieces"),
    [
        ("2", "+1", (2, 1), []),
        ("Weapon:2", "Armour 1", (2, 1), []),
        ("Sword (2)", "Mail +1", (0, 0), [SWORD, MAIL]),
        ("Colt 45", "none", (0, 0), [("Colt 45", 0, 0, "physical", True)]),
    ],
)
def test_the_weapon_and_armor_columns_hold_a_number_or_name_the_thing(weapon, armor, own, pieces):
    character, warnings = brought(row(Weapon=weapon, Armour=armor))

    assert ((character["weapon"], character["armor"]), gear(character)) == (own, pieces)
    assert bool(warnings) == (weapon == "Colt 45")


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ({"Weapon": "-1"}, "column Weapon"),
        ({"Weapon": "about 3"}, "in brackets"),
        ({"Weapon": "NaN"}, "whole number"),
        ({"Armor": "1.5"}, "no fraction"),
        ({"Gear": "Sword (Weapon:-2)"}, "column Gear"),
        ({"Gear": "Sword (Weapon:2, Weapon:3)"}, "one Weapon"),
        ({"Gear": "Sword Weapon:2 Mail Armor:1"}, "each piece"),
        ({"Stunts": "Duelist (+2 to parry with Fight): a lot"}, "The actions are"),
        ({"Mob": "2 boxes"}, "how many"),
        ({"Mob": "4; 3 boxes"}, "column Mob"),
        ({"Mob": "4; 1 box; 2 ticked"}, "more than one member's boxes"),
        ({"Mob": "4; 5"}, "like this"),
        ({"Growth": "2 levels"}, "like this"),
    ],
)
def test_what_has_no_safe_reading_is_refused(cells, why):
    with pytest.raises(Invalid, match=why):
        brought(row(**cells))


@pytest.mark.parametrize(
    ("says", "tie"),
    [
        ("+2 to overcome with Athletics when attacking a wall", (["Athletics"], ["overcome"])),
        ("Gain a +2 bonus to create an advantage using Lore, if you have a book", (["Lore"], ["advantage"])),
        ("Because I shoot well, I get +2 when I use Shoot to attack when prone", (["Shoot"], ["attack"])),
        ("+2 to Fight or Shoot attacks and defenses at night", (["Fight", "Shoot"], ["attack", "defend"])),
        ("+2 to Will when defending against Provoke", (["Will"], ["defend"])),
        ("+2 to defend against Provoke attacks", None),
        ("+2 to Athletics on anything that floats", None),
        ("+2 to attack with Fight and defend with Athletics", None),
        ("+2 to attack with Fight or Sorcery", None),
        ("Once per scene, +2 to attack with Fight", None),
        ("Spend a fate point for +2 to attack with Fight", None),
        ("Your allies get +2 to defend with Will", None),
        ("+2 to attack with Fight, and +2 to Notice", None),
    ],
)
def test_the_books_phrasing_ties_a_stunt_only_where_it_has_one_reading(says, tie):
    from_fari = saved(sheet(section("Stunts", text("Knack", says))))
    for data in (row(Stunts=f"Knack: {says}"), from_fari):
        character, warnings = brought(data)

        assert character["ties"] == ([["Knack", *tie]] if tie else [])
        assert any("comes ticked" in warning for warning in warnings) == bool(tie)
        assert not tie or character["stunts"] == [{"name": "Knack", "text": says, "bonus": 2}]


def test_accelerated_makes_an_adverb_of_the_approach():
    says = "Because I am small, I get a +2 when I Sneakily create advantages when it is dark"

    character, _ = brought(row(Stunts=f"Small: {says}"), preset="accelerated")

    assert character["ties"] == [["Small", ["Sneaky"], ["advantage"]]]


def test_brackets_say_what_a_stunt_is_tied_to_whatever_its_text_says():
    cell = "Duelist (+2 to attack or defend with Fight or Shoot)\nClimber (+2): +2 to overcome with Athletics"

    character, warnings = brought(row(Stunts=cell))

    assert (character["ties"], warnings) == ([["Duelist", ["Fight", "Shoot"], ["attack", "defend"]]], [])


@pytest.mark.parametrize(
    ("stunt", "pieces"),
    [
        ("Sword: Your blows are Weapon:2.", [SWORD]),
        ("Sword (Weapon:2): an heirloom", [SWORD]),
        ("Sword: Once per scene it is Weapon:2", [("Sword", 2, 0, "physical", False)]),
        ("Calm: Armor:1 against mental attacks", [("Calm", 0, 1, "mental", True)]),
        ("Piercing: You ignore Armor:2", []),
        ("Sword: Weapon:2, or Weapon:3 in both hands", []),
    ],
)
def test_a_rating_in_a_stunt_is_also_gear(stunt, pieces):
    for data in (row(Stunts=stunt), saved(sheet(section("Stunts", text("Stunt #1", stunt))))):
        character, _ = brought(data)

        assert (gear(character), len(character["stunts"])) == (pieces, 1)


def test_the_preview_shows_ties_and_gear():
    table = Importing("fate")
    data = row(Stunts="Duelist: +2 to attack with Fight", Gear="Sword (Weapon:2, put away)", Mob="4")
    drafts = files.read(data, table.state, table.state.gm, "", None).drafts

    (checked,) = checking.check(drafts, table.state, table.state.gm)

    assert checked.understood["stunts"] == (
        "Duelist · +2 to attack with Fight · bonus +2 · skills Fight · actions attack",
    )
    assert (checked.understood["gear"], checked.understood["mob"]) == (
        ("Sword · weapon 2 · not in use",),
        "4",
    )


def test_the_campaigns_names_for_skills_reach_the_ties():
    state = Importing("fate").state
    cells = {"skills": "Combat +3", "stunts": "Duelliste (+2 to attack with Combat): Combat"}

    assert (
        roster_of(state).translated(cells, state)["stunts"] == "Duelliste (+2 to attack with Fight): Combat"
    )


@pytest.mark.parametrize("cell", ["4 members; 2 boxes; 1 ticked", "4 (boxes: 2, stress 1)"])
def test_a_mob(cell):
    assert brought(row(Mob=cell))[0]["mob"] == {"count": 4, "boxes": 2, "stress": 1}


@pytest.mark.parametrize("cell", ["0", "No"])
def test_no_mob(cell):
    assert brought(row(Mob=cell))[0]["mob"] is None


def test_a_player_brings_gear_but_no_mob_or_skill_points():
    character, warnings = brought(row(Weapon=2, Mob=4, Skill_Points=3), by="Ann")

    assert (character["weapon"], character["mob"], character["growth"]["skill_points"]) == (2, None, 0)
    assert [warning.count("Only the GM") for warning in warnings] == [1, 1]


def test_ratings_that_are_switched_off_are_kept_with_a_warning():
    character, (warning,) = brought(row(Weapon=2), weapon_ratings=False)

    assert character["weapon"] == 2
    assert "switched off" in warning


def test_from_fari_extras_become_gear_and_stay_in_the_notes():
    extras = section(
        "Extras",
        text("Grandfather's pike", "Weapon:3. It is too long for a doorway."),
        text("Gear", "<div>Sword (Weapon:2)</div><div>Rope</div><div>Mail: Armor:1 when dry</div>"),
        block("Numeric", "Armor", "1"),
        block("PointCounter", "Skill Points", "2"),
    )

    character, _ = brought(saved(sheet(*maren(), extras)))

    assert gear(character) == [("Grandfather's pike", 3, 0, "physical", True), SWORD, MAIL]
    assert (character["armor"], character["growth"]["skill_points"]) == (1, 2)
    assert "too long for a doorway" in character["notes"]


def marked(character):
    named = ((one["name"], one["severity"]) for one in character["consequences"])
    return [(*one, boxes) for one, boxes in zip(named, character["marked"], strict=True)]


HURT = [("Hurt", "mild", 2), ("Shaken", "moderate", 1)]


@pytest.mark.parametrize(
    "cells",
    [
        {"Conditions": "hurt (2), Shaken"},
        {"Conditions": "Hurt x2\nShaken"},
        {"Consequences": "Hurt (mild, 2 boxes); Shaken"},
    ],
)
def test_conditions_go_by_their_names_and_come_back_with_their_boxes(cells):
    old, new = Importing("fate", conditions=True), Importing("fate", conditions=True)
    old.bring_for_players(row(Skills="Physique +5", **cells))

    assert new.bring(old.roster()) == []
    assert marked(old.characters[0]) == marked(new.characters[0]) == HURT


@pytest.mark.parametrize(
    ("cell", "read"),
    [
        ("Wound 2", ("Wound 2", "severe", 1)),
        ("Hex 2", ("Hex", "mild", 2)),
        ("Wound x2", ("Wound", "mild", 2)),
    ],
)
def test_a_conditions_own_name_is_not_taken_for_a_count_of_boxes(cell, read):
    table = Importing("fate", conditions=True)
    mild = [{"name": name, "severity": "mild", "boxes": 2} for name in ("Wound", "Hex")]
    table.do("campaign.conditions", conditions=[*mild, {"name": "Wound 2", "severity": "severe"}])

    table.bring_for_players(row(Conditions=cell))

    assert marked(table.characters[0]) == [read]


def test_a_conditions_column_is_left_out_where_they_are_not_in_use():
    character, (warning,) = brought(row(Conditions="Prone"))

    assert (character["consequences"], "Conditions" in warning) == ([], True)


def test_from_fari_ticked_conditions_are_marked():
    blocks = boxes("Hurt", True, True), boxes("Scared", False), text("[2] Shaken (Moderate)", checked=True)

    character, _ = brought(saved(sheet(section("Conditions", *blocks))), conditions=True)

    assert (marked(character), character["notes"]) == (HURT, "")


@pytest.mark.parametrize("mark", [" [lasting]", " (Lasting)", ", lasting", " (Resources) lasting"])
def test_a_track_that_outlasts_a_conflict(mark):
    character, _ = brought(row(Tracks=f"physical 1, 2; wealth 1, 2{mark}"))

    assert (character["lasting"], character["tracks"][1]["boxes"]) == (["wealth"], [1, 2])


def test_a_track_that_does_not_last_where_the_campaigns_does_comes_back_so():
    table, wealth = Importing("fate"), {"name": "wealth", "boxes": [1, 2]}
    table.do("campaign.customize", tracks=[wealth | {"lasting": True}])
    table.do("character.create", name="Maren", tracks=[wealth | {"lasting": False}])

    table.bring(table.roster())
    table.bring(row(Tracks="wealth 1"))

    assert [one["lasting"] for one in table.characters] == [[], [], ["wealth"]]


def test_a_roster_has_these_columns_only_if_someone_uses_them():
    table = Importing("fate")
    table.do("character.create", name="Maren")
    plain = table.roster().splitlines()[0]
    table.do("character.create", name="Guard", armor=1)

    assert b'"Stunts","Stress Taken","Full Sheet","Tracks","Slots","Consequences"' in plain
    assert table.roster().splitlines()[0] == plain.replace(b'"Stunts",', b'"Stunts","Armor",')
