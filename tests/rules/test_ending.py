import pytest

from app.rules.refusal import Forbidden, Invalid
from tests.blockade import FOLLOWERS, PILGRIMS

DUEL = {"Pilgrims": ["Donna"], "Followers": ["Follower 1"]}


def ended(table):
    return (table.conflict.winner, table.turn, table.waiting) if not table.conflict.running else None


def test_the_last_party_with_an_able_character_wins(blockade):
    blockade.remove(*FOLLOWERS[:2])
    assert blockade.conflict.running

    blockade.remove("Follower 3")

    assert (ended(blockade), blockade.taken_out) == (("Pilgrims", None, []), [])


def test_an_adjustment_ends_nothing_until_the_turn_is_settled(blockade):
    for follower in FOLLOWERS:
        blockade.set_stamina(follower, 0)
    assert blockade.conflict.running

    blockade.pass_turn()

    assert (ended(blockade), blockade.round) == (("Pilgrims", None, []), 0)


def test_with_nobody_able_the_only_party_left_in_wins(camp):
    camp.set_stamina("Donna", 1)
    camp.start(parties=DUEL)
    camp.declare("Donna", violent=True)
    camp.oppose("Follower 1")
    camp.throw(6, 6, 1, 1)

    assert (ended(camp), camp.taken_out) == (("Pilgrims", None, []), ["Follower 1"])


def test_when_both_are_spent_nobody_wins(camp):
    camp.set_stamina("Donna", 1)
    camp.set_stamina("Follower 1", 1)
    camp.start(parties=DUEL)
    camp.declare("Donna")
    camp.oppose("Follower 1")
    camp.throw(6, 6, 1, 1)

    assert ended(camp) == (None, None, [])


def test_three_parties_fight_on_while_two_are_able(camp):
    camp.start(parties={**DUEL, "Wolves": ["Follower 2"]})
    camp.remove("Donna")

    assert camp.waiting == [("Follower 1", "turn")]


def test_a_lone_party_loses_to_the_situation_once_nobody_in_it_is_able(camp):
    camp.set_stamina("Donna", 2)
    camp.start(parties={"Pilgrims": ["Donna"]}, situation="The flood")
    camp.declare("Donna", contested=False)
    camp.throw(6, 6)
    assert camp.conflict.running

    camp.declare("Donna", contested=False)
    camp.throw(6, 6)

    assert ended(camp) == ("The flood", None, [])


def test_nothing_ends_while_thrown_dice_have_harm_to_settle(blockade):
    blockade.declare("Donna", violent=True)
    blockade.oppose("Follower 1")
    blockade.throw(1, 1, 2, 2)
    blockade.remove(*FOLLOWERS)
    assert blockade.waiting == [("Donna", "harm")]

    blockade.take_harm("Donna")

    assert (ended(blockade), blockade.stamina("Donna")) == (("Pilgrims", None, []), (6,))


def test_a_settled_concession_is_a_moment_to_end_even_if_it_failed(blockade):
    blockade.offer("Follower 1", to="Donna")
    for pilgrim in PILGRIMS:
        blockade.set_stamina(pilgrim, 0)
    blockade.reject("Donna")
    blockade.vote(unfair=4)
    assert blockade.conflict.running

    blockade.narrate("Follower 1")

    assert ended(blockade) == ("Followers", None, [])


@pytest.mark.parametrize("winner", ["Followers", None])
def test_the_gm_ends_it_and_an_open_roll_lapses_at_no_cost(blockade, winner):
    blockade.build_the_roll()
    blockade.do("conflict.end", winner=winner)

    assert (ended(blockade), blockade.roll) == ((winner, None, []), None)
    assert blockade.stamina(*PILGRIMS) == (9, 8, 5)


def test_the_winner_is_a_party_or_the_situation(camp):
    camp.start(parties={"Pilgrims": PILGRIMS}, situation="The flood")
    with camp.refused("invalid", Invalid):
        camp.do("conflict.end", winner="Followers")
    with camp.refused("gm_only", Forbidden):
        camp.do("conflict.end", by="Donna")

    camp.do("conflict.end", winner="The flood")

    assert camp.conflict.winner == "The flood"
    with camp.refused("no_conflict"):
        camp.do("conflict.end")
