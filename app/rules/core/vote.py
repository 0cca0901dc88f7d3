"""The table's sealed vote on a rejected offer or modification, and the fate point that it moves."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from app.rules.core import ledger
from app.rules.core.anonymity import is_anonymous
from app.rules.core.concession import at_stage
from app.rules.core.leaving import negotiation
from app.rules.core.negotiation import (
    Ballot,
    Narrating,
    Negotiation,
    Tally,
    Threshold,
    Tied,
    Verdict,
    VoterName,
    Voting,
)
from app.rules.core.settings import Settings
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Invalid
from app.rules.state import BANK, Role, Seat, State
from app.rules.values import Id


class BallotCast(Event, type="vote.cast", play=False):
    seat: Id
    verdict: Verdict | None  # None where an export left it out

    def apply(self, state: State) -> State:
        return state.with_table(ballots={**state.table.ballots, self.seat: self.verdict})

    def sealed(self) -> Event:
        return self.but(verdict=None)


class BallotsDiscarded(Event, type="vote.ballots_discarded", play=False):
    """An export holds no open ballots, so an imported vote starts again."""

    def apply(self, state: State) -> State:
        return state.with_table(ballots={})


class VoteClosed(Event, type="vote.closed"):
    ballots: tuple[Ballot, ...]
    missing: tuple[VoterName, ...]
    verdict: Verdict | None

    def apply(self, state: State) -> State:
        was = negotiation(state)
        if self.verdict is None:
            concession: Negotiation = Tied(was.offer, was.modification, self.ballots)
        else:
            needed = Settings.of(state).fair_needs
            concession = Narrating(was.offer, was.modification, self.ballots, self.verdict, needed=needed)
        return state.with_play(concession=concession).with_table(ballots={})


class VoteTallied(Event, type="vote.tallied"):
    """Follows the close of an anonymous vote, which holds no ballots."""

    tally: Tally

    def apply(self, state: State) -> State:
        closed = negotiation(state)
        if not isinstance(closed, Tied | Narrating):
            raise LookupError("No vote has closed.")
        return state.with_play(concession=closed.but(tally=self.tally))


class GmRuled(Event, type="vote.ruled"):
    verdict: Verdict

    def apply(self, state: State) -> State:
        was = negotiation(state)
        ballots, tally = (was.ballots, was.tally) if isinstance(was, Tied) else ((), None)
        ruled = Narrating(was.offer, was.modification, ballots, self.verdict, True, tally=tally)
        return state.with_play(concession=ruled)


class CastBallot(Command):
    """Cast or change your ballot. Nobody sees it until the vote closes, nor then if it is anonymous."""

    deed = "the close of the vote"

    type: Literal["vote.cast"] = "vote.cast"
    verdict: Verdict

    def run(self, game: Game) -> None:
        voting = at_stage(game, Voting)
        if game.actor.away:
            raise AgainstRules("no_ballot", "You are marked as away, and have no ballot until you are back.")
        if game.actor not in electorate(game.state):
            raise AgainstRules("no_ballot", "At this table, the two who negotiated sit the vote out.")
        _require_on_ballot(voting, self.verdict)
        game.record(BallotCast(game.actor.id, self.verdict))


class CloseVote(Command):
    """Close the vote without waiting for the rest, or rule on a level one."""

    roles = GM_ONLY
    deed = "the GM's close or ruling"

    type: Literal["vote.close"] = "vote.close"
    verdict: Verdict | None = Field(None, description="The GM's ruling, used only if the vote is level.")

    def run(self, game: Game) -> None:
        level = isinstance(game.state.play.concession, Tied)
        concession = negotiation(game.state) if level else at_stage(game, Voting)
        if self.verdict is Verdict.ABSTAIN:
            raise Invalid("A ruling cannot abstain.")
        if self.verdict:
            _require_on_ballot(concession, self.verdict)
        elif level:
            raise AgainstRules("needs_ruling", "The vote is level, so the GM must give a verdict.")
        if not level:
            _close(game)
        if self.verdict and isinstance(game.state.play.concession, Tied):
            game.record(GmRuled(self.verdict))
            _pay(game, self.verdict)


def verdict(ballots: Sequence[Verdict], needed: Threshold = "majority") -> Verdict | None:
    """What the table found, or None when it is level and the GM must rule."""
    count = Counter(ballots)
    fair, against = count[Verdict.FAIR], count[Verdict.UNFAIR] + count[Verdict.FRIVOLOUS]
    if fair == against and (needed == "majority" or fair == 0):
        return None
    if {"majority": fair > against, "two_thirds": fair >= 2 * against, "everyone": against == 0}[needed]:
        return Verdict.FAIR
    return Verdict.FRIVOLOUS if 2 * count[Verdict.FRIVOLOUS] > fair + against else Verdict.UNFAIR


def verdicts(concession: Negotiation) -> tuple[Verdict, ...]:
    """Only an offer can be frivolous: whoever modifies has paid to."""
    either = (Verdict.FAIR, Verdict.UNFAIR)
    return either if concession.modification else (*either, Verdict.FRIVOLOUS)


def payment(concession: Negotiation, found: Verdict) -> tuple[Id, Id] | None:
    """Who pays a fate point to whom on this verdict."""
    offer = concession.offer
    if concession.modification:
        return (offer.by, BANK) if found is Verdict.FAIR else None
    return {Verdict.FAIR: (offer.to, offer.by), Verdict.FRIVOLOUS: (offer.by, BANK)}.get(found)


def electorate(state: State) -> list[Seat]:
    """The table: one ballot for each GM and player who is not away."""
    table = [seat for seat in state.table.seats.values() if seat.role is not Role.SPECTATOR and not seat.away]
    if Settings.of(state).negotiators_vote:
        return table
    offer = negotiation(state).offer
    negotiators = (state.owner(offer.by), state.owner(offer.to))
    return [seat for seat in table if seat not in negotiators] or table


def own_ballot(state: State, seat: Id) -> Verdict | None:
    """An anonymous one is not shown even to its seat, since the GM can make a new link to any seat."""
    return None if is_anonymous(state) else state.table.ballots.get(seat)


def have_voted(state: State) -> list[Seat]:
    return [seat for seat in electorate(state) if seat.id in state.table.ballots]


def yet_to_vote(state: State) -> list[Seat]:
    return [seat for seat in electorate(state) if seat.id not in state.table.ballots]


def close_if_complete(game: Game) -> None:
    if isinstance(game.state.play.concession, Voting) and not yet_to_vote(game.state):
        _close(game)


def _close(game: Game) -> None:
    state = game.state
    ballots = tuple(
        Ballot(seat.id, seat.name, cast)
        for seat in electorate(state)
        if (cast := state.table.ballots.get(seat.id))
    )
    found = verdict([ballot.verdict for ballot in ballots], Settings.of(state).fair_needs)
    missing = tuple(seat.name for seat in yet_to_vote(state))
    if ballots and is_anonymous(state):
        game.record(VoteClosed((), missing, found))
        game.record(VoteTallied(_tally(ballots)))
    else:
        game.record(VoteClosed(ballots, missing, found))
    if found:
        _pay(game, found)


def _tally(ballots: Sequence[Ballot]) -> Tally:
    count = Counter(ballot.verdict for ballot in ballots)
    return Tally(tuple(ballot.seat for ballot in ballots), **{one.value: count[one] for one in Verdict})


def _pay(game: Game, found: Verdict) -> None:
    concession = negotiation(game.state)
    if parties := payment(concession, found):
        ledger.pay(
            game, *parties, f"the {'modification' if concession.modification else 'offer'} was {found}"
        )


def _require_on_ballot(concession: Negotiation, choice: Verdict) -> None:
    if choice not in (*verdicts(concession), Verdict.ABSTAIN):
        raise AgainstRules(
            "not_on_ballot", "A modification is fair or unfair. Only an offer can be frivolous."
        )
