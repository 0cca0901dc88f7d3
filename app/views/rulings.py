"""A finished negotiation, as the archive keeps it."""

from app.rules.core import vote
from app.rules.core.leaving import ConcessionEnded
from app.rules.core.negotiation import Ballot, Narrating, Tally, Threshold, Verdict
from app.rules.engine.event import Event
from app.rules.state import State
from app.rules.values import Id, Value
from app.views.part import Named
from app.views.transfers import account_name


class Payment(Value):
    source: Named
    target: Named


class Ruling(Value):
    conflict: Id
    round: int
    conceders: tuple[Named, ...]  # P first
    opponent: Named
    terms: str
    consequence: str | None
    modification: str | None
    verdict: Verdict | None
    ballots: tuple[Ballot, ...]
    ruled_by_gm: bool
    taken_out: bool
    payments: tuple[Payment, ...]
    narration: str
    tally: Tally | None = None
    needed: Threshold = "majority"


def ruling_of(event: Event, before: State) -> Ruling | None:
    """A negotiation that lapsed before it was decided leaves no ruling."""
    decided = before.play.concession
    if not (isinstance(event, ConcessionEnded) and isinstance(decided, Narrating)):
        return None

    def named(account: Id) -> Named:
        return Named(account, account_name(before, account))

    offer = decided.offer
    paid = [
        decided.modification and (offer.to, offer.by),
        decided.verdict and vote.payment(decided, decided.verdict),
    ]
    return Ruling(
        conflict=before.conflict.id,
        round=before.conflict.round,
        conceders=tuple(map(named, offer.conceders)),
        opponent=named(offer.to),
        terms=offer.terms,
        consequence=offer.consequence,
        modification=decided.modification,
        verdict=decided.verdict,
        ballots=decided.ballots,
        ruled_by_gm=decided.ruled_by_gm,
        taken_out=decided.accepted,
        payments=tuple(Payment(named(ends[0]), named(ends[1])) for ends in paid if ends),
        narration=event.narration,
        tally=decided.tally,
        needed=decided.needed,
    )
