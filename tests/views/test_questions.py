import pytest

from app.views.questions import question
from tests.playing import Playing


@pytest.fixture
def game():
    game = Playing()
    game.seat("Ann")
    game.do("character.create", name="Abbot", stamina=5, visibility="hidden")
    game.do("character.create", name="Guard", stamina=5, visibility="veiled")
    game.do("character.create", by="Ann", name="Pilgrim", stamina=5)
    return game


def asked(game, type, **fields):
    actor = game.state.gm
    game.do(type, by="GM", **fields)
    return question(actor, game.passages[-1].before, game.state)


@pytest.mark.parametrize(
    ("type", "fields", "expected"),
    [
        (
            "character.update",
            {"character": "Abbot", "visibility": "veiled"},
            "This reveals Abbot to everyone.",
        ),
        (
            "character.update",
            {"character": "Guard", "visibility": "open"},
            "Everyone will see the whole sheet of Guard.",
        ),
        (
            "character.update",
            {"character": "Abbot", "seat": "ann", "visibility": "hidden"},
            "Ann will see the whole sheet of Abbot.",
        ),
        ("seat.update", {"seat": "ann", "role": "gm"}, "Ann becomes a GM, and sees every secret."),
        ("seat.hand_over", {"seat": "ann"}, "You become a player, and only a GM can change that back."),
        ("seat.remove", {"seat": "ann"}, "Ann loses their seat and its link."),
    ],
)
def test_a_grave_move_is_asked_about(game, type, fields, expected):
    assert expected in asked(game, type, **fields)


def test_starting_a_conflict_with_someone_hidden_is_asked_about(game):
    parties = [{"name": name, "characters": game.id([name])} for name in ("Pilgrim", "Abbot")]

    text = asked(game, "conflict.start", objective="Pass", initiator="Pilgrim", parties=parties)

    assert text == "This reveals Abbot to everyone. Go ahead?"


def test_an_undo_that_brings_someone_out_of_hiding_is_asked_about(game):
    assert asked(game, "character.update", character="Guard", visibility="hidden") is None
    assert asked(game, "undo") == "This reveals Guard to everyone. Go ahead?"


def test_ordinary_moves_are_not(game):
    assert asked(game, "character.update", character="Abbot", name="Prior") is None
    assert asked(game, "seat.update", seat="ann", away=True) is None
