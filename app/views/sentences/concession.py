"""Concessions and the vote."""

from app.rules.core import concession, leaving, ruling_notes, vote
from app.rules.core.leaving import negotiation
from app.rules.core.negotiation import Narrating
from app.rules.core.settings import Settings
from app.rules.state import State
from app.views.line import Line, public, secret, tells
from app.views.words import listed, saying


def _matter(state: State) -> str:
    return "modification" if negotiation(state).modification else "offer"


def _answerer(state: State) -> str:
    asked = negotiation(state)
    return state.name(asked.offer.by if asked.modification else asked.offer.to)


@tells(concession.ConcessionOffered)
def _offered(event: concession.ConcessionOffered, before: State, after: State) -> Line:
    reference = f", in view of {event.consequence}" if event.consequence else ""
    offer = f"{after.name(event.by)} offers {after.name(event.to)} a concession{reference}"
    return public(saying(offer, event.terms), "concession")


@tells(concession.ConcessionSigned)
def _signed(event: concession.ConcessionSigned, before: State, after: State) -> Line:
    deed = "signs the offer" if event.signed else "takes their name off the offer"
    return public(f"{after.name(event.character)} {deed}.", "concession")


@tells(concession.ConcessionWithdrawn)
def _withdrawn(event: concession.ConcessionWithdrawn, before: State, after: State) -> Line:
    return public(f"{before.name(negotiation(before).offer.by)} withdraws the offer.", "concession")


@tells(concession.ConcessionModified)
def _modified(event: concession.ConcessionModified, before: State, after: State) -> Line:
    return public(saying(f"{_answerer(before)} modifies the offer", event.terms), "concession")


@tells(concession.ConcessionAccepted)
def _accepted(event: concession.ConcessionAccepted, before: State, after: State) -> Line:
    return public(f"{_answerer(before)} accepts the {_matter(before)}.", "concession")


@tells(concession.ConcessionRejected)
def _rejected(event: concession.ConcessionRejected, before: State, after: State) -> Line:
    return public(f"{_answerer(before)} rejects the {_matter(before)}. The table votes.", "concession")


@tells(vote.BallotCast)
def _cast(event: vote.BallotCast, before: State, after: State) -> Line:
    return public(f"{before.table.seats[event.seat].name} has voted.", "aside")


@tells(vote.BallotsDiscarded)
def _discarded(event: vote.BallotsDiscarded, before: State, after: State) -> Line:
    return public("The vote starts again: open ballots do not travel in a campaign file.", "aside")


@tells(vote.VoteClosed)
def _closed(event: vote.VoteClosed, before: State, after: State) -> Line:
    found = f"The table finds the {_matter(before)} {event.verdict}" if event.verdict else "The vote is level"
    ballots = ", ".join(f"{ballot.name}: {ballot.verdict}" for ballot in event.ballots)
    unnamed = "anonymous ballots" if vote.have_voted(before) else "no ballots"
    threshold = Settings.of(before).fair_needs
    needed = (
        f" Fair needed {threshold.replace('_', ' ')}." if event.verdict and threshold != "majority" else ""
    )
    missing = f" The GM closed it without {listed(event.missing)}." if event.missing else ""
    return public(f"{found} ({ballots or unnamed}).{needed}{missing}", "result")


@tells(vote.VoteTallied)
def _tallied(event: vote.VoteTallied, before: State, after: State) -> Line:
    counts = ", ".join(f"{count} {verdict}" for verdict, count in event.tally.counts)
    return public(f"The tally: {counts}.", "result")


@tells(vote.GmRuled)
def _ruled(event: vote.GmRuled, before: State, after: State) -> Line:
    return public(f"The GM rules the {_matter(before)} {event.verdict}.", "result")


@tells(leaving.ConcessionEnded)
def _ended(event: leaving.ConcessionEnded, before: State, after: State) -> Line:
    ended = negotiation(before)
    name = before.name(ended.offer.by)
    if event.lapsed and not isinstance(ended, Narrating):  # one that was decided stands, untold
        return public(f"{name}'s concession lapses.", "concession")
    accepted = isinstance(ended, Narrating) and ended.accepted
    return public(saying(f"{name} {'concedes' if accepted else 'stays in'}", event.narration), "concession")


@tells(ruling_notes.RulingNoted)
def _noted(event: ruling_notes.RulingNoted, before: State, after: State) -> Line:
    """Without the note's words, so that the log does not keep one that the GM has taken down."""
    if event.shared and event.note:
        return public("The GM writes a note on an earlier ruling.", "aside")
    return secret("The GM's note on a ruling is saved.", "aside")
