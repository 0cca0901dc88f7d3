import pytest

from app.rules.refusal import Forbidden, Invalid
from app.rules.state import Role
from tests.blockade import Blockade


def reject_an_offer(table):
    table.offer("El", to="Follower 1")
    table.reject("Follower 1")
    return table


@pytest.fixture
def voting(blockade):
    return reject_an_offer(blockade)


def voters(table):
    return [name for name, owes in table.waiting if owes == "vote"]


def test_rejecting_a_fair_offer_costs_the_rejecter_a_fate_point(voting):
    voting.vote(fair=3, unfair=1)

    assert voting.fate_points("El", "Follower 1") == (4, 0)


@pytest.mark.parametrize(
    ("ballots", "verdict"),
    [
        ({"fair": 1, "abstain": 3}, "fair"),
        ({"fair": 1, "unfair": 1, "frivolous": 2}, "unfair"),
        ({"unfair": 2, "frivolous": 2}, "unfair"),
        ({"fair": 1, "frivolous": 3}, "frivolous"),
        ({"frivolous": 1, "abstain": 3}, "frivolous"),
    ],
)
def test_only_ballots_that_do_not_abstain_are_counted(voting, ballots, verdict):
    voting.vote(**ballots)

    assert voting.concession.verdict == verdict


def test_the_table_is_one_ballot_for_each_gm_and_player_who_is_here(blockade):
    blockade.seat("Watcher", Role.SPECTATOR)
    blockade.seat("Newcomer")
    blockade.do("character.create", by="Donna", name="Mule", stamina=3)
    blockade.do("seat.update", by="Frank", seat="frank", away=True)
    reject_an_offer(blockade)

    assert voters(blockade) == ["GM", "Donna", "El", "Newcomer"]
    with blockade.refused("no_ballot"):
        blockade.cast("Frank", "fair")
    with blockade.refused("spectator", Forbidden):
        blockade.cast("Watcher", "fair")


def test_the_negotiators_can_be_made_to_sit_out():
    table = reject_an_offer(Blockade(negotiators_vote=False))

    assert voters(table) == ["Donna", "Frank"]
    with table.refused("no_ballot"):
        table.cast("El", "fair")


def test_the_negotiators_vote_after_all_when_nobody_else_is_left():
    table = Blockade(negotiators_vote=False)
    table.do("seat.update", seat="donna", away=True)
    table.do("seat.remove", seat="frank")

    assert voters(reject_an_offer(table)) == ["GM", "El"]


def test_a_ballot_can_be_changed_until_the_close_when_all_are_shown_by_name(voting):
    voting.cast("Donna", "frivolous")
    voting.cast("Donna", "fair")
    voting.vote(fair=2, abstain=1)

    assert [(ballot.name, ballot.verdict) for ballot in voting.concession.ballots] == [
        ("GM", "fair"),
        ("Donna", "fair"),
        ("Frank", "fair"),
        ("El", "abstain"),
    ]
    with voting.refused("wrong_stage"):
        voting.cast("Donna", "unfair")


def test_the_gm_can_close_early_and_the_log_says_who_had_not_voted(voting):
    voting.cast("Donna", "fair")
    voting.do("vote.close", verdict="unfair")

    assert voting.happened("vote.closed")[0].missing == ("GM", "Frank", "El")
    assert (voting.concession.verdict, voting.concession.ruled_by_gm) == ("fair", False)


def test_only_the_gm_closes_a_vote(voting):
    with voting.refused("gm_only", Forbidden):
        voting.do("vote.close", by="Donna")


@pytest.mark.parametrize("ballots", [{"fair": 2, "unfair": 1, "frivolous": 1}, {"abstain": 4}])
def test_the_gm_rules_on_a_level_vote(voting, ballots):
    voting.vote(**ballots)
    assert (voting.waiting, voting.fate_points("El")) == ([("GM", "ruling")], (3,))
    with voting.refused("needs_ruling"):
        voting.do("vote.close")
    with voting.refused("invalid", Invalid):
        voting.do("vote.close", verdict="abstain")

    voting.do("vote.close", verdict="frivolous")

    assert (voting.concession.ruled_by_gm, voting.fate_points("El")) == (True, (2,))


def test_closing_a_level_vote_without_a_ruling_is_not_refused_as_that_would_unseal_it(voting):
    voting.vote(fair=1, unfair=1)
    voting.do("vote.close")

    assert voting.waiting == [("GM", "ruling")]


def test_the_gm_can_close_and_rule_at_once(voting):
    voting.do("vote.close", verdict="fair")

    assert (voting.concession.ruled_by_gm, voting.fate_points("El", "Follower 1")) == (True, (4, 0))


def test_a_modification_cannot_be_frivolous(blockade):
    blockade.offer("El", to="Follower 1")
    blockade.modify("Follower 1")
    blockade.do("modification.reject", character="El")

    with blockade.refused("not_on_ballot"):
        blockade.cast("Donna", "frivolous")
    with blockade.refused("not_on_ballot"):
        blockade.do("vote.close", verdict="frivolous")


@pytest.mark.parametrize(
    ("type", "fields"),
    [("seat.update", {"away": True}), ("seat.update", {"role": "spectator"}), ("seat.remove", {})],
)
def test_the_vote_closes_when_the_last_to_vote_leaves_the_table(voting, type, fields):
    voting.vote(fair=3)
    voting.do(type, seat="el", **fields)

    assert (voting.concession.verdict, voting.fate_points("El")) == ("fair", (4,))


def test_the_ballot_of_someone_who_has_gone_away_is_not_counted(voting):
    voting.cast("Donna", "fair")
    voting.do("seat.update", seat="donna", away=True)
    voting.vote(unfair=1, abstain=2)

    assert voting.concession.verdict == "unfair"


def test_someone_who_joins_during_the_vote_has_a_ballot(voting):
    voting.vote(fair=3)
    voting.seat("Gil")

    assert voters(voting) == ["El", "Gil"]


def test_with_everyone_away_the_gm_rules(blockade):
    for seat in blockade.state.table.seats:
        blockade.do("seat.update", seat=seat, away=True)

    assert reject_an_offer(blockade).waiting == [("GM", "ruling")]
