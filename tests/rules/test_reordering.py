import pytest

from app.rules.refusal import Refusal
from tests.blockade import Blockade
from tests.ferry import Ferry


def move(table, name, before=None):
    table.do("turn.reorder", character=name, before=table.id(before))


def test_in_fate_a_change_takes_the_turn_with_it_and_lasts():
    ferry = Ferry()
    move(ferry, "Deckhand", before="Mara")
    assert (ferry.turn, ferry.order) == ("Deckhand", ["Deckhand", "Mara", "Oswin", "Captain"])

    ferry.pass_to("Oswin")
    move(ferry, "Deckhand")
    assert ferry.turn == "Oswin"
    ferry.pass_to("Mara")

    assert (ferry.state.conflict.round, ferry.order) == (2, ["Mara", "Oswin", "Captain", "Deckhand"])
    move(ferry, "Mara", before="Captain")
    ferry.pass_to("Deckhand")
    ferry.do("turn.pass", character="Deckhand")
    assert ferry.order == ["Oswin", "Mara", "Captain", "Deckhand"]


def test_in_pilgrims_passages_the_next_round_goes_by_stamina_again():
    blockade = Blockade()
    blockade.pass_turn()
    move(blockade, "El", before="Donna")

    assert blockade.finish_round()[:3] == ["El", "Donna", "Frank"]
    assert blockade.finish_round()[-1] == "El"


def test_a_turn_that_begins_twice_earns_one_boost_for_an_idle_defense():
    ferry = Ferry(preset="condensed")
    ferry.do("turn.defend", character="Mara")
    for one, after in [
        ("Mara", "Oswin"),
        ("Oswin", "Captain"),
        ("Captain", "Deckhand"),
        ("Deckhand", "Mara"),
    ]:
        if one != "Mara":
            ferry.do("turn.pass", character=one)
        ferry.do("turn.next", character=one, next=after)
    move(ferry, "Oswin", before="Mara")
    move(ferry, "Mara", before="Oswin")

    assert (ferry.turn, [one[1] for one in ferry.placed]) == ("Mara", ["Time to prepare"])


def test_someone_who_is_rolling_keeps_the_turn():
    ferry = Ferry()
    ferry.roll("attack", 1)
    with pytest.raises(Refusal, match="Mara is rolling"):
        move(ferry, "Captain", before="Mara")
    with pytest.raises(Refusal, match="before themselves"):
        move(ferry, "Captain", before="Captain")
    move(ferry, "Captain", before="Oswin")

    assert (ferry.turn, ferry.order) == ("Mara", ["Mara", "Captain", "Oswin", "Deckhand"])
