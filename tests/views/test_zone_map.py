import pytest

from app.views import zone_tools
from app.views.changes import changes
from app.views.fate.aspect_tools import aspect_tools
from app.views.viewer import Audience, Viewer
from app.views.zone_map import Area, Token, zone_map
from app.web.render import part
from tests.ferry import Ferry


def drawn(game, gm=True, opened=None):
    return zone_map(Audience(game.state, gm, folds=True, opened=opened))


def seated(game, seat):
    return Viewer(Audience(game.state, seat == "gm"), game.state.table.seats[seat])


def names(tokens):
    return [one.name for one in tokens]


@pytest.fixture
def ferry():
    game = Ferry()
    game.do("board.sketch", text="Bow - Deck - Stern")
    game.zones = [one.id for one in game.state.play.board.zones]
    game.do("token.move", characters=game.id(["Captain", "Mara"]), zone=game.zones[0])
    game.do("token.move", characters=game.id(["Oswin"]), zone=game.zones[1])
    return game


def test_a_hidden_character_or_aspect_changes_nothing_that_the_table_is_shown(ferry):
    before = drawn(ferry, gm=False)
    stowaway = ferry.do("character.create", name="Stowaway", visibility="hidden")
    ferry.do("token.move", characters=[stowaway], zone=ferry.zones[2])
    trap = ferry.do("aspect.add", name="Loose plank", zone=ferry.zones[2], hidden=True)

    assert drawn(ferry, gm=False) == before
    assert zone_tools.in_hand(seated(ferry, "ana"), [stowaway]) == zone_tools.InHand()
    assert aspect_tools(seated(ferry, "ana"), trap).card is None
    assert aspect_tools(seated(ferry, "ana"), ferry.aspect("Iron hand")).card is None
    assert "Stowaway" in part(drawn(ferry)) and "Loose plank" in part(drawn(ferry))


def test_a_turn_pushes_two_tokens_and_a_step_two_zones(ferry):
    first = drawn(ferry)
    ferry.do("turn.pass", character="Mara")
    second = drawn(ferry)
    ferry.do("turn.step", character="Oswin", zone=ferry.zones[2])

    assert [(type(one), one.name) for one in changes(second, first)] == [(Token, "Mara"), (Token, "Oswin")]
    assert [(type(one), one.name) for one in changes(drawn(ferry), second)] == [
        (Area, "Deck"),
        (Area, "Stern"),
    ]


def test_a_crowd_is_a_screenful_with_the_players_first(ferry):
    for _ in range(4):
        ferry.do("character.copy", character="Deckhand", count=50)
    crowd = [one.id for one in ferry.state.play.characters.values() if not one.is_players]
    ferry.do("token.move", characters=[*crowd[:150], ferry.id("Oswin")], zone=ferry.zones[2])

    board = drawn(ferry)
    stern = board.cells[2]
    assert (len(stern.tokens), stern.tokens[0].name, stern.more) == (12, "Oswin", None)
    assert (board.off_board.tokens, board.off_board.more) == ((), None)
    assert len(part(board)) < 9_000
    assert len(drawn(ferry, opened=stern.id).cells[2].more) == 139


def test_a_token_in_hand_offers_what_the_rules_allow_this_seat(ferry):
    def offered(seat, name):
        hand = zone_tools.in_hand(seated(ferry, seat), [ferry.id(name)])
        return [(choice.label, choice.note) for choice in hand.choices]

    assert offered("ana", "Mara") == [("Deck", "a free step"), ("Stern", "takes the Turn")]
    assert offered("ana", "Captain") == [("Attack", "Mara's Fight +3")]
    assert offered("ana", "Oswin") == offered("ben", "Oswin") == offered("ben", "Captain") == []

    ferry.do("turn.step", character="Mara", zone=ferry.zones[1])
    assert offered("ana", "Mara") == [("Bow", "takes the Turn"), ("Stern", "takes the Turn")]


def test_whoever_is_in_the_conflict_and_in_no_zone_waits_under_the_board(ferry):
    ferry.do("character.create", name="Pilot")

    assert names(drawn(ferry, gm=False).off_board.tokens) == ["Deckhand"]
    assert drawn(ferry, gm=False).off_board.more == ()
    assert names(drawn(ferry, opened="off-board").off_board.more) == ["Pilot"]


def test_a_zone_folds_away_its_seventh_aspect(ferry):
    for number in range(7):
        ferry.do("aspect.add", name=f"Crate {number}", zone=ferry.zones[0])

    assert "Crate 5" in part(drawn(ferry)) and "Crate 6" not in part(drawn(ferry))
    assert "Crate 6" in part(drawn(ferry, opened=ferry.zones[0]))
