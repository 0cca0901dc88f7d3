import pytest

from app.importers import csv_out
from app.importers.rosters import roster_of
from app.rules.refusal import Invalid
from tests.importers.importing import Importing, imported


def maren(preset="core", **cells):
    table = Importing("fate", preset=preset)
    headings = [heading.replace("_", " ") for heading in cells]
    warnings = table.bring_for_players(csv_out.write([["Name", *headings], ["Maren", *cells.values()]]))
    return table.characters[0], warnings


def skills(character):
    return {skill["name"]: skill["rating"] for skill in character["skills"]}


def aspects(character):
    return [aspect["name"] for aspect in character["aspects"]]


def test_a_character_starts_with_its_refresh_unless_the_roster_says_otherwise():
    assert maren(Refresh=2)[0]["fate_points"] == 2
    assert maren(Refresh=2, Fate_Points=5)[0]["fate_points"] == 5


@pytest.mark.parametrize(
    "cell",
    [
        "Fight +4; Notice +3; Will +3",
        "Fight 4, Notice 3, Will 3",
        "+4 Fight\n+3 Notice, Will",
        "+4: Fight; +3: Notice, Will",
        "+4 Skills: Fight\n+3 Skills: Notice, Will",
        "Great (+4) Fight, Good (+3) Notice, Will",
        "Great (+4): Fight\nGood +3: Notice, Will",
        "Great Fight; good: Notice, Will",
        "Fight: Great; Notice (Good); Will: Good (+3)",
    ],
)
def test_skills_as_people_write_them(cell):
    character, warnings = maren(Skills=cell)

    assert (skills(character), warnings) == ({"Fight": 4, "Notice": 3, "Will": 3}, [])


def test_each_aspect_stunt_or_skill_may_have_a_column_to_itself():
    character, warnings = maren(
        "accelerated",
        High_Concept="River pilot, retired",
        Trouble="Owes everyone",
        Aspect_3="Never lost",
        Stunt_1="Quick hands",
        QUICK="+3",
        Sneaky="Fair",
        Flashy="-",
    )

    assert aspects(character) == ["River pilot, retired", "Owes everyone", "Never lost"]
    assert (skills(character), warnings) == ({"Quick": 3, "Sneaky": 2}, [])


def test_commas_do_not_part_aspects_and_a_cell_with_nothing_else_is_warned_of():
    character, [warning] = maren(Aspects="River pilot, Owes everyone")

    assert aspects(character) == ["River pilot, Owes everyone"]
    assert "was read as one aspect" in warning


def test_stunts_have_a_name_and_perhaps_a_bonus_and_a_text():
    character, _ = maren(
        Stunts="Backstab (+2): from hiding; once a scene; Tough: hard to hurt\nLucky; Rich - very"
    )

    assert [tuple(stunt.values()) for stunt in character["stunts"]] == [
        ("Backstab", "from hiding; once a scene", 2),
        ("Tough", "hard to hurt", 0),
        ("Lucky", "", 0),
        ("Rich", "very", 0),
    ]


def test_stress_and_consequences_come_along():
    character, _ = maren(
        Stress_Taken="Mental 2", Consequences="Shaken (Mild); extreme: Lost an eye", Slots="mild; extreme"
    )

    assert character["ticks"] == [{"track": "mental", "box": 2}]
    assert [held["severity"] for held in character["consequences"]] == ["mild", "extreme"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"Skills": "Fight, Shoot +3"}, "column Skills: “Fight” .* needs its rating"),
        ({"Skills": "Fight +1; fight +2"}, "column Skills: “fight” .* listed twice"),
        ({"Fight": "lots"}, "column Skills: “Fight: lots”"),
        ({"Refresh": "-1"}, "column Refresh: “-1” .* at least 0"),
        ({"Aspects": "x" * 121}, "column Aspects: .* 120 characters"),
        ({"Consequences": "Broken arm (left)"}, "column Consequences: “left” .* mild, moderate, severe"),
        ({"Stress_Taken": "physical 3"}, "Row 2: This sheet has no box 3"),
    ],
)
def test_what_cannot_be_read_is_named(cells, message):
    with pytest.raises(Invalid, match=message):
        maren(**cells)


def test_skills_that_the_campaign_does_not_list_are_kept_and_can_be_translated():
    table = Importing("fate")
    cell = "Volonté +3; Sailing +2; Percezione +1; Notice +2"

    character, [warning] = maren(Skills=cell)

    assert list(skills(character)) == ["Volonté", "Sailing", "Percezione", "Notice"]
    assert "“Volonté”, “Sailing”, “Percezione”." in warning
    assert roster_of(table.state).translated({"skills": cell}, table.state) == {
        "skills": "Will +3; Sailing +2; Percezione +1; Notice +2"
    }


def test_points_on_the_gms_characters_go_to_the_pool_with_a_warning():
    table = Importing("fate")

    [warning] = table.bring("Name,Fate Points\nWolf,2")

    assert table.fate_points("Wolf") == (2,)
    assert "GM's pool" in warning


def test_a_roster_for_the_other_ruleset_is_refused():
    with pytest.raises(Invalid, match=r"for Pilgrim's Passages, since it has Stamina.* plays Fate"):
        imported("Name,Stamina,Skills\nDonna,7,Tracking +2", "fate")
    with pytest.raises(Invalid, match=r"for Fate, since it has Aspects.* plays Pilgrim's Passages"):
        imported("Name,Aspects,Skills\nMaren,River pilot,Fight +2")
