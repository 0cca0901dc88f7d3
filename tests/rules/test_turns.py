import pytest

from app.rules.refusal import Forbidden
from tests.blockade import FOLLOWERS

BY_STAMINA = ["Donna", "Frank", *FOLLOWERS, "El"]


@pytest.fixture
def round_one(blockade):
    blockade.pass_turn()
    return blockade


def test_the_initiator_opens_alone_in_round_zero_and_acts_again_in_round_one(camp):
    camp.start(initiator="El")
    assert (camp.round, camp.order, camp.waiting) == (0, ["El"], [("El", "turn")])

    camp.pass_turn()

    assert (camp.round, camp.finish_round(), camp.round) == (1, BY_STAMINA, 2)


def test_the_order_holds_for_the_round_whatever_happens_to_stamina(round_one):
    round_one.set_stamina("Frank", 1)

    assert round_one.finish_round() == BY_STAMINA
    assert round_one.order == ["Donna", *FOLLOWERS, "El", "Frank"]


def test_ties_go_to_players_then_to_whoever_was_listed_or_entered_first(camp):
    camp.create("Warden")
    for name in ("Donna", "Frank"):
        camp.set_stamina(name, 6)
    camp.start(parties={"Followers": ["Follower 3", "Follower 1"], "Pilgrims": ["Frank", "Donna"]})
    camp.add("Warden", "Followers")
    camp.add("Follower 2", "Followers")
    camp.pass_turn()

    assert camp.order == ["Frank", "Donna", "Follower 3", "Follower 1", "Warden", "Follower 2"]


def test_nobody_acts_out_of_turn(blockade):
    with blockade.refused("out_of_turn") as refusal:
        blockade.do("turn.pass", character="Frank")
    assert refusal.value.detail == "It is Donna's Turn."


def test_a_player_acts_only_for_their_own_and_the_gm_for_anyone(blockade):
    with blockade.refused("not_yours", Forbidden):
        blockade.do("turn.pass", by="Frank", character="Donna")

    blockade.do("turn.interact", by="GM", character="Donna", text="She kicks the barrier.")

    assert (blockade.passages[-1].entry.seat, blockade.round) == ("gm", 1)
    assert blockade.happened("turn.interacted")[0].text == "She kicks the barrier."


def test_there_are_no_turns_outside_a_conflict(camp):
    with camp.refused("no_conflict"):
        camp.do("turn.pass", character="Donna")


def test_a_newcomer_goes_last_in_this_round(round_one):
    round_one.create("Warden", stamina=20)
    round_one.add("Warden", "Followers")

    assert round_one.finish_round() == [*BY_STAMINA, "Warden"]
    assert round_one.turn == "Warden"


def test_a_newcomer_in_the_opening_waits_for_round_one(blockade):
    blockade.create("Warden", stamina=1)
    blockade.add("Warden", "Followers")

    assert (blockade.finish_round(), blockade.order) == (["Donna"], [*BY_STAMINA, "Warden"])


def test_someone_who_comes_back_having_acted_waits_for_the_next_round(round_one):
    round_one.pass_turn()
    round_one.remove("Donna")
    round_one.add("Donna", "Pilgrims")

    assert (round_one.finish_round(), round_one.turn) == (BY_STAMINA[1:], "Donna")


def test_someone_who_comes_back_without_having_acted_goes_last(round_one):
    round_one.remove("Donna")
    round_one.add("Donna", "Pilgrims")

    assert round_one.finish_round() == [*BY_STAMINA[1:], "Donna"]


@pytest.mark.parametrize("removed", BY_STAMINA)
def test_removing_anyone_skips_nobody_elses_turn(round_one, removed):
    round_one.pass_until("Follower 1")
    round_one.remove(removed)

    assert round_one.order == [name for name in BY_STAMINA if name != removed]
    assert round_one.finish_round() == [name for name in BY_STAMINA[2:] if name != removed]


def test_removing_the_last_to_act_begins_the_next_round(round_one):
    round_one.pass_until("El")
    round_one.remove("El")

    assert (round_one.round, round_one.turn) == (2, "Donna")


def test_removing_the_initiator_ends_the_opening(blockade):
    blockade.remove("Donna")

    assert (blockade.round, blockade.turn) == (1, "Frank")


def test_the_first_in_the_order_gets_no_turn_once_taken_out(blockade):
    blockade.offer("Donna", to="Follower 1")
    blockade.accept("Follower 1")
    blockade.narrate("Donna")

    assert (blockade.round, blockade.finish_round()) == (1, BY_STAMINA[1:])


def test_someone_taken_out_before_their_turn_loses_it_and_nobody_else_does(round_one):
    round_one.declare("Donna", violent=True)
    round_one.oppose("Follower 2")
    round_one.throw(6, 6, 1, 1)

    assert round_one.finish_round() == ["Frank", "Follower 1", "Follower 3", "El"]


def test_someone_spent_to_nothing_keeps_their_turns(round_one):
    round_one.set_stamina("Frank", 0)

    assert (round_one.finish_round(), round_one.order[-1]) == (BY_STAMINA, "Frank")
