import pytest

from app.rules.refusal import Invalid
from tests.blockade import FOLLOWERS, PILGRIMS

THREE_WAYS = {"Pilgrims": PILGRIMS, "Followers": FOLLOWERS[:2], "Wolves": FOLLOWERS[2:]}


def asked(table):
    return [name for name, owes in table.waiting if owes == "oppose"]


def test_every_able_opponent_is_asked(camp):
    camp.set_stamina("Follower 2", 0)
    camp.start(parties=THREE_WAYS)
    camp.declare("Donna")

    assert camp.waiting == [("Follower 1", "oppose"), ("Follower 3", "oppose"), ("Donna", "ready")]


def test_the_first_to_oppose_is_the_roller_and_only_then_can_others_join(blockade):
    blockade.declare("Donna")
    with blockade.refused("no_side"):
        blockade.join("Follower 1")

    blockade.oppose("Follower 2", stakes="Turn them back")
    with blockade.refused("has_roller"):
        blockade.oppose("Follower 1")
    blockade.join("Follower 1")

    side = blockade.roll.sides[1]
    assert (blockade.names(side.characters), side.stakes) == (["Follower 2", "Follower 1"], "Turn them back")


def test_an_ally_cannot_oppose_and_nobody_joins_twice(blockade):
    blockade.declare("Donna")
    blockade.join("Frank")

    with blockade.refused("has_roller"):
        blockade.oppose("El")
    with blockade.refused("in_roll"):
        blockade.join("Frank")


def test_when_every_able_opponent_declines_the_initiator_wins_at_no_cost(blockade):
    blockade.set_stamina("Follower 3", 0)
    blockade.declare("Donna", violent=True)
    blockade.do("roll.push", character="Donna")
    blockade.decline("Follower 1")
    assert blockade.conflict.running

    blockade.decline("Follower 2")

    assert (blockade.conflict.winner, blockade.stamina("Donna")) == ("Pilgrims", (9,))
    assert (blockade.roll, blockade.state.own.last_roll) == (None, None)


def test_a_party_that_declines_is_only_out_of_this_roll(camp):
    camp.start(parties=THREE_WAYS)
    camp.declare("Donna")
    camp.decline("Follower 1", "Follower 2")
    with camp.refused("declined"):
        camp.oppose("Follower 1")
    camp.oppose("Follower 3")
    camp.ready("Donna", "Follower 3")

    assert (len(camp.result.casts), camp.round, len(camp.order)) == (2, 1, 6)


def test_only_the_target_may_roll_for_its_party_until_it_declines(camp):
    camp.start(parties=THREE_WAYS)
    camp.declare("Donna", target="Follower 2")
    assert asked(camp) == ["Follower 2", "Follower 3"]
    with camp.refused("not_the_target"):
        camp.oppose("Follower 1")

    camp.decline("Follower 2")

    assert asked(camp) == ["Follower 1", "Follower 3"]


def test_a_target_is_an_able_opponent_of_a_contested_roll(blockade):
    blockade.set_stamina("Follower 1", 0)

    for target in ("Frank", "Follower 1"):
        with blockade.refused("not_an_opponent"):
            blockade.declare("Donna", target=target)
    with blockade.refused("invalid", Invalid):
        blockade.declare("Donna", contested=False, target="Follower 2")


def test_a_contested_roll_needs_an_able_opponent_and_lapses_if_none_is_left(blockade):
    blockade.build_the_roll()
    for follower in FOLLOWERS:
        blockade.set_stamina(follower, 0)

    assert (blockade.roll, blockade.waiting) == (None, [("Donna", "turn")])
    with blockade.refused("no_opponent"):
        blockade.declare("Donna")


def test_someone_with_no_stamina_cannot_roll_oppose_join_or_help(blockade):
    for name in ("El", "Follower 1", "Donna"):
        blockade.set_stamina(name, 0)
    with blockade.refused("no_stamina"):
        blockade.declare("Donna")
    blockade.pass_turn()
    blockade.declare("Frank")

    with blockade.refused("no_stamina"):
        blockade.oppose("Follower 1")
    with blockade.refused("no_stamina"):
        blockade.join("El")
    with blockade.refused("no_stamina"):
        blockade.do("roll.help", character="El", helps="Frank", trait="Lore")


def test_joining_costs_no_turn(blockade):
    blockade.build_the_roll()
    blockade.throw(3, 3, 3, 3)

    assert blockade.finish_round() == ["Donna", "Frank", *FOLLOWERS, "El"]


def test_a_cancelled_roll_costs_nothing_and_keeps_the_turn(blockade):
    before = blockade.state.own
    blockade.build_the_roll()
    blockade.justify("Frank", item="Bow")
    blockade.do("roll.invoke", character="Donna", label="Fury")
    with blockade.refused("not_initiator"):
        blockade.do("roll.cancel", character="Follower 1")

    blockade.do("roll.cancel", character="Donna")

    assert (blockade.state.own, blockade.fate_points("Donna")) == (before, (3,))
    assert (blockade.round, blockade.waiting) == (0, [("Donna", "turn")])


def test_someone_who_joined_can_step_out_with_what_they_brought(blockade):
    blockade.build_the_roll()
    blockade.do("roll.leave", character="El")

    assert blockade.modifiers == (2, 6)
    with blockade.refused("is_roller"):
        blockade.do("roll.leave", character="Follower 1")


def test_only_the_rollers_party_joins_an_uncontested_roll_and_nobody_opposes(blockade):
    blockade.declare("Donna", contested=False)

    with blockade.refused("uncontested"):
        blockade.oppose("Follower 1")
    with blockade.refused("no_side"):
        blockade.join("Follower 1")


def test_outside_a_conflict_anyone_rolls_uncontested_and_anyone_joins_or_helps(camp):
    with camp.refused("no_conflict"):
        camp.declare("Frank")
    camp.declare("Frank", contested=False)
    with camp.refused("roll_open"):
        camp.declare("Donna", contested=False)
    camp.join("Follower 1")
    camp.do("roll.help", character="El", helps="Frank", trait="Lore")
    camp.throw(2, 2)

    assert (camp.result.outcome, camp.stamina("Frank", "Follower 1", "El")) == ("mixed", (7, 5, 4))
    camp.start(initiator="El")
    assert (camp.finish_round(), camp.finish_round()[-1]) == (["El"], "El")


def test_a_hidden_character_must_be_revealed_to_roll(camp):
    camp.create("Warden", visibility="hidden")

    with camp.refused("hidden"):
        camp.declare("Warden", contested=False)


@pytest.mark.parametrize("type", ["roll.join", "roll.push", "roll.ready", "roll.decline", "roll.cancel"])
def test_there_is_no_part_to_take_in_no_roll(blockade, type):
    with blockade.refused("no_roll"):
        blockade.do(type, character="Donna")


def test_a_whole_party_answers_at_once_with_what_it_used_last_time(blockade):
    blockade.build_the_roll()
    blockade.throw(3, 3, 3, 3)
    blockade.declare("Donna", by="GM", allies=["Frank", "El"], repeat=True)
    blockade.oppose("Follower 1", allies=FOLLOWERS[1:], repeat=True)

    assert blockade.modifiers == (5, 6)
