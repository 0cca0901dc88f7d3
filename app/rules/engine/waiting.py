"""Whom play is waiting on, and for what."""

from app.rules.core import vote
from app.rules.core.negotiation import Modified, Narrating, Offered, Tied, Voting
from app.rules.rulesets import ruleset_of
from app.rules.state import State
from app.rules.values import Id, Value


class Wait(Value):
    seat: Id
    character: Id | None
    owes: str


def waiting(state: State) -> list[Wait]:
    match state.play.concession:
        case Voting() if voters := vote.yet_to_vote(state):
            return [Wait(seat.id, None, "vote") for seat in voters]
        case Voting() | Tied():  # an undo can reopen a vote while everyone is away
            return [Wait(state.gm.id, None, "ruling")]
        case Offered(offer):
            owed = [(offer.to, "answer")]
        case Modified(offer):
            owed = [(offer.by, "answer")]
        case Narrating(offer):
            owed = [(offer.by, "narration")]
        case None:
            ruleset = ruleset_of(state)
            owed = (ruleset.waiting(state) or _turn(state)) + ruleset.asides(state)
    return [Wait(state.controller(character).id, character, owes) for character, owes in owed]


def _turn(state: State) -> list[tuple[Id, str]]:
    conflict = state.running
    if conflict is None or conflict.turn is None:
        return []
    chooser = ruleset_of(state).chooser(state) if conflict.turn_is_over else None
    return [(chooser, "next")] if chooser else [(conflict.turn, "turn")]
