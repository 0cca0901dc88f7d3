"""How many must find an offer fair, and ballots that name nobody."""

import pytest

from app.rules.core.negotiation import Tally
from tests.blockade import Blockade


def voting(**settings):
    table = Blockade(**settings)
    table.offer("El", to="Follower 1")
    table.reject("Follower 1")
    return table


@pytest.mark.parametrize(
    ("ballots", "majority", "two_thirds", "everyone"),
    [
        ({"fair": 5}, "fair", "fair", "fair"),
        ({"fair": 1, "abstain": 4}, "fair", "fair", "fair"),
        ({"fair": 4, "frivolous": 1}, "fair", "fair", "unfair"),
        ({"fair": 2, "unfair": 1, "abstain": 2}, "fair", "fair", "unfair"),
        ({"fair": 3, "unfair": 2}, "fair", "unfair", "unfair"),
        ({"fair": 2, "frivolous": 2, "abstain": 1}, None, "unfair", "unfair"),
        ({"fair": 2, "frivolous": 3}, "frivolous", "frivolous", "frivolous"),
        ({"abstain": 5}, None, None, None),
    ],
)
def test_what_a_table_of_five_finds(ballots, majority, two_thirds, everyone):
    found = []
    for needed in ("majority", "two_thirds", "everyone"):
        table = voting(fair_needs=needed)
        table.seat("Gus")
        table.vote(**ballots)
        found.append(table.happened("vote.closed")[0].verdict)

    assert found == [majority, two_thirds, everyone]


def test_everyone_leaves_out_whoever_is_away_or_had_not_voted_at_the_close():
    table = voting(fair_needs="everyone")
    table.cast("Frank", "unfair")
    table.do("seat.update", seat="frank", away=True)
    table.cast("Donna", "fair")
    table.do("vote.close")

    assert table.fate_points("El", "Follower 1") == (4, 0)


def test_a_modification_needs_as_many():
    table = Blockade(fair_needs="everyone")
    table.offer("El", to="Follower 1")
    table.modify("Follower 1")
    table.do("modification.reject", character="El")
    table.vote(fair=3, unfair=1)

    assert table.fate_points("El") == (4,)


def test_an_anonymous_tie_keeps_its_tally_through_the_ruling():
    table = voting(ballots="anonymous")
    table.vote(fair=2, unfair=1, frivolous=1)
    table.do("vote.close", verdict="unfair")

    assert table.concession.ballots == ()
    assert table.concession.tally == Tally(("gm", "donna", "frank", "el"), 2, 1, 1, 0)


@pytest.mark.parametrize(("first", "then"), [("anonymous", "named"), ("named", "anonymous")])
def test_a_vote_that_was_ever_anonymous_is_so_even_when_taken_again_and_the_next_is_as_set(first, then):
    table = voting(ballots=first)
    table.do("campaign.update", settings={"ballots": then})
    table.vote(fair=3, unfair=1)
    assert table.concession.ballots == ()
    table.do("campaign.update", settings={"ballots": "named"})
    table.undo()
    table.vote(fair=3, unfair=1)
    assert table.concession.ballots == ()
    table.narrate("El")
    table.offer("Frank", to="Follower 1")
    table.reject("Follower 1")
    table.vote(fair=4)

    assert (len(table.concession.ballots), table.concession.tally) == (4, None)
