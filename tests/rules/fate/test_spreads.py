"""Attacks on several targets. Mara has Fight +3, Oswin +1, the Captain +2 and the Deckhand +1."""

import pytest

from app.rules.refusal import Refusal
from tests.ferry import Ferry, dice


def spread(table, total, **fields):
    table.dice.faces = dice(total - 3)
    table.do("roll.spread", character="Mara", skill="Fight", **fields)


def split(table, **shares):
    table.do("roll.split", character="Mara", shares={table.id(name): one for name, one in shares.items()})


def defend(table, name, total):
    table.dice.faces = dice(total - table.sheet(name).rating("Fight"))
    table.do("roll.oppose", character=name, skill="Fight")


def zone_with(table, *names):
    zone = table.do("zone.add", name="The deck")
    for name in names:
        table.do("zone.place", character=name, zone=zone)
    return zone


def test_a_total_is_invoked_on_and_split_and_each_defends_against_a_share_in_any_order(ferry):
    spread(ferry, 5)
    ferry.invoke("Mara", "Smuggler")
    ferry.settle()
    assert ferry.waiting == [("Mara", "split")]
    split(ferry, Captain=4, Deckhand=3)
    step = ferry.state.step
    assert ferry.waiting == [("Captain", "oppose"), ("Deckhand", "oppose")]

    defend(ferry, "Deckhand", 3)
    defend(ferry, "Captain", 2)
    assert ferry.waiting == [("Captain", "ready"), ("Deckhand", "ready")]
    with pytest.raises(Refusal, match="total is set"):
        ferry.invoke("Mara", "Owes everyone")
    ferry.settle()
    assert (ferry.waiting, ferry.turn, ferry.state.step) == ([("Captain", "harm")], "Mara", step)
    ferry.absorb("Captain", 2)

    assert ferry.ticks("Captain") == [("physical", 2)]
    assert ferry.placed == [("boost", "An opening", "Mara", ["Mara"])]  # for the tie
    assert ferry.waiting == [("Oswin", "turn")]


@pytest.mark.parametrize(
    ("shares", "why"),
    [
        ({"Captain": 3, "Deckhand": 3}, "add up to 6"),
        ({"Captain": 4}, "add up to 4"),
        ({"Oswin": 5}, "opponent"),
    ],
)
def test_the_whole_total_goes_to_opponents(broke, shares, why):
    spread(broke, 5)

    with pytest.raises(Refusal, match=why):
        split(broke, **shares)


def test_a_share_of_nothing_is_no_attack(broke):
    spread(broke, 5)

    split(broke, Captain=5, Deckhand=0)

    assert broke.waiting == [("Captain", "oppose")]


def test_a_total_that_is_not_positive_only_spends_the_turn(broke):
    spread(broke, 0)

    assert broke.waiting == [("Oswin", "turn")]


@pytest.mark.parametrize("preset", ["core", "accelerated"])
def test_in_a_zone_friend_and_foe_face_the_whole_total(preset):
    table = Ferry(points=0, preset=preset)
    spread(table, 4, zone=zone_with(table, "Mara", "Oswin", "Captain"))
    assert table.waiting == [("Oswin", "oppose"), ("Captain", "oppose")]

    defend(table, "Captain", 3)
    defend(table, "Oswin", 2)
    assert table.waiting == [("Oswin", "harm"), ("Captain", "harm")]
    table.absorb("Captain", 1)
    table.absorb("Oswin", mild="Singed")

    assert ([box for _, box in table.ticks("Captain")], table.holders("Singed")) == ([1], ["Mara"])
    assert table.turn == "Oswin"


def test_in_condensed_the_attacker_picks_who_is_next_once_all_is_settled():
    table = Ferry(points=0, preset="condensed")
    spread(table, 2, zone=zone_with(table, "Captain", "Deckhand"))
    defend(table, "Captain", 3)
    with pytest.raises(Refusal, match="not for Mara to pick"):
        table.do("turn.next", character="Mara", next="Oswin")

    defend(table, "Deckhand", 3)

    assert table.waiting == [("Mara", "next")]


def test_taking_out_the_last_opponents_ends_the_conflict(broke):
    spread(broke, 2, zone=zone_with(broke, "Captain", "Deckhand"))
    broke.do("conflict.remove", character="Deckhand")
    broke.do("roll.decline", character="Captain")

    broke.do("harm.take", character="Captain", taken_out=True)

    assert (broke.state.conflict.winner, broke.state.own.spread) == ("Passengers", None)


def test_once_the_dice_have_fallen_it_is_too_late_to_cancel_or_concede_by_the_book():
    table = Ferry(points=0, concessions="book")
    spread(table, 4, zone=zone_with(table, "Captain"))

    with pytest.raises(Refusal, match="already thrown"):
        table.do("roll.cancel", character="Mara")
    with pytest.raises(Refusal, match="dice have fallen"):
        table.do("concession.offer", character="Captain", to="Mara", terms="Let me go")


def test_a_zone_with_nobody_else_in_it(ferry):
    with pytest.raises(Refusal, match="Nobody else"):
        spread(ferry, 4, zone=zone_with(ferry, "Mara"))
