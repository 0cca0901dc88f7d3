import pytest

from app.rules.refusal import AgainstRules
from tests.blockade import FOLLOWERS
from tests.playing import Playing


@pytest.fixture
def voting(blockade):
    blockade.offer("El", to="Follower 1")
    blockade.reject("Follower 1")
    return blockade


def test_undo_takes_back_a_command_with_all_that_it_set_off(blockade):
    blockade.build_the_roll(violent=True)
    blockade.do("roll.invoke", character="Donna", label="Fury")
    before, seq = blockade.state.play, blockade.state.seq
    blockade.throw(6, 6, 1, 1)
    assert (blockade.taken_out, blockade.conflict.winner) == (list(FOLLOWERS), "Pilgrims")

    blockade.undo()

    assert blockade.state.play == before
    assert blockade.state.seq > seq


def test_undoing_again_goes_further_back_and_never_redoes(blockade):
    start = blockade.state.play
    blockade.pass_turn()
    blockade.pass_turn()
    blockade.undo()
    blockade.set_stamina("El", 1)
    blockade.undo()
    blockade.undo()

    assert blockade.state.play == start


def test_chat_seats_and_settings_are_not_play(blockade):
    blockade.pass_turn()
    blockade.do("chat.say", text="/roll 2d6")
    blockade.seat("Gil")
    blockade.do("seat.update", seat="el", away=True)
    blockade.do("campaign.update", settings={"harm": "shared"})
    table = blockade.state.table
    blockade.undo()

    assert (blockade.round, blockade.state.table) == (0, table)


def test_an_edit_that_changed_nothing_is_not_play(blockade):
    blockade.pass_turn()
    blockade.do("character.update", character="El", name="El")
    blockade.undo()

    assert blockade.round == 0


def test_a_new_campaign_has_nothing_to_undo():
    with pytest.raises(AgainstRules, match="nothing to undo"):
        Playing().do("undo")


def test_an_undo_that_names_its_command_cannot_hit_a_newer_one(blockade):
    blockade.set_stamina("El", 1)
    named = blockade.state.play.last_deed.seq
    blockade.set_stamina("Frank", 1)

    with blockade.refused("stale"):
        blockade.do("undo", seq=named)


def test_ballots_are_not_play_so_undo_takes_back_the_rejection(voting):
    voting.vote(fair=2)
    voting.undo()
    assert voting.waiting == [("Follower 1", "answer")]

    voting.reject("Follower 1")

    assert len(voting.waiting) == 4


def test_undoing_something_else_keeps_the_ballots_cast(voting):
    voting.set_stamina("El", 1)
    voting.vote(fair=3)
    voting.undo()

    assert (voting.stamina("El"), voting.waiting) == ((5,), [("El", "vote")])


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("vote.cast", {"by": "El", "verdict": "fair"}),
        ("vote.close", {}),
        ("seat.update", {"seat": "el", "away": True}),
        ("conflict.end", {}),
    ],
)
def test_undoing_whatever_closed_a_vote_reopens_it_with_no_ballots(voting, type, fields):
    voting.vote(fair=3)
    voting.do(type, **fields)
    voting.undo()

    assert (voting.concession.stage, voting.state.table.ballots) == ("voting", {})
    assert voting.fate_points("El", "Follower 1") == (3, 1)


def test_undoing_a_ruling_leaves_the_vote_level(voting):
    voting.vote(fair=2, unfair=2)
    voting.do("vote.close", verdict="fair")
    voting.undo()

    assert (voting.waiting, len(voting.concession.ballots)) == ([("GM", "ruling")], 4)
    assert voting.fate_points("El", "Follower 1") == (3, 1)


def test_a_vote_reopened_while_everyone_is_away_waits_on_the_gm(voting):
    for seat in voting.state.table.seats:
        voting.do("seat.update", seat=seat, away=True)
    voting.undo()

    assert (voting.concession.stage, voting.waiting) == ("voting", [("GM", "ruling")])
