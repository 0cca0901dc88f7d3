import pytest

from app.rules.state import Role
from tests.importers.importing import Importing


@pytest.fixture
def table():
    table = Importing()
    table.seat("Ann")
    table.seat("Sam", Role.SPECTATOR)
    return table


def owners(table):
    return [(character["seat"], character["claimable"]) for character in table.characters]


def test_the_gm_gives_characters_to_players_by_name(table):
    warnings = table.bring("Name,Stamina,Player\nDonna,7,ANN\nEl,4,Sam\nFrank,5,Unclaimed\nWolf,3,")

    assert owners(table) == [("ann", False), (None, True), (None, True), (None, False)]
    assert warnings == ["Row 3: No player here is called “Sam”, so this character will wait to be claimed."]


def test_the_gm_chooses_who_gets_the_rest(table):
    table.bring("Name,Stamina,Player\nDonna,7,\nWolf,3,GM", owner="ann")

    assert owners(table) == [("ann", False), (None, False)]


def test_a_player_imports_their_own_and_hears_what_only_the_gm_may_set(table):
    headings = "Name,Stamina,Fate Points,Player,Visibility,GM Notes"

    warnings = table.bring(f"{headings}\nDonna,7,3,Ann,open,\nEl,4,9,Bo,hidden,A spy", by="Ann")

    assert owners(table) == [("ann", False)] * 2
    assert [(c["fate_points"], c["visibility"], c["gm_notes"]) for c in table.characters] == [
        (3, "open", "")
    ] * 2
    assert warnings == [
        "Row 3: This will be your character, not “Bo”'s.",
        "Row 3: Only the GM can set Fate Points, so “9” was left out.",
        "Row 3: Only the GM can set Visibility, so “hidden” was left out.",
        "Row 3: Only the GM can set GM Notes, so “A spy” was left out.",
    ]


def test_a_name_that_is_taken_is_warned_of_unless_that_would_give_away_a_secret(table):
    table.bring("Name,Stamina,Visibility\nWolf,3,veiled\nWarden,9,hidden")

    warnings = table.bring("Name,Stamina\nWolf,3\nWarden,9", by="Ann")

    assert warnings == ["Row 2: There is already a character called “Wolf”: this adds another."]


def test_one_undo_takes_back_the_whole_import(table):
    table.bring("Name,Stamina\nDonna,7\nEl,4")
    table.do("undo")

    assert table.characters == []
