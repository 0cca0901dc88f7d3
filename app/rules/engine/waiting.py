"""Whom play is waiting on, and for what."""

from app.rules.engine.activities import ACTIVITIES
from app.rules.rulesets import ruleset_of
from app.rules.state import Seat, State
from app.rules.values import Id, Value


class Wait(Value):
    seat: Id
    character: Id | None
    owes: str


def waiting(state: State) -> list[Wait]:
    owed = [one for activity in ACTIVITIES for one in activity.waiting(state)]
    if not state.play.concession:
        owed += ruleset_of(state).asides(state)
    return [
        Wait(who.id, None, owes) if isinstance(who, Seat) else Wait(state.controller(who).id, who, owes)
        for who, owes in owed
    ]
