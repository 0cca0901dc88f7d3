"""Deadlines: the setting, reminders, and waits that are left to the GM."""

from collections.abc import Sequence

from app.rules.core import deadline_events as events
from app.rules.core.anonymity import is_anonymous
from app.rules.core.clock_state import Question
from app.rules.core.vote import BallotCast
from app.rules.engine.event import Event
from app.rules.state import State
from app.rules.values import Id
from app.views.headline import owed
from app.views.line import Line, public, tells
from app.views.words import duration, listed


@tells(events.DeadlineSet)
def _set(event: events.DeadlineSet, before: State, after: State) -> Line:
    if not event.seconds:
        return public("Deadlines are off.", "aside")
    return public(f"From now, each move has a deadline of {duration(event.seconds)}.", "aside")


@tells(events.Reminded)
def _reminded(event: events.Reminded, before: State, after: State) -> Line:
    return public(f"Reminder: time is running out for {_owed(before, event.seat, event.waits)}.", "aside")


@tells(events.LeftToGm)
def _left(event: events.LeftToGm, before: State, after: State) -> Line:
    why = "Nobody is playing, so it" if event.abandoned else "It"
    who = _owed(before, event.seat, event.waits)
    return public(f"Time has run out for {who}. {why} is left to the GM.", "aside")


@tells(events.Expired)
def _expired(event: events.Expired, before: State, after: State) -> Line:
    return public("That move was made by the deadline.", "silent")


def by_deadline(event: Event, line: Line, before: State) -> Line:
    """A move that a deadline makes is always told. Everyone knows which ballot one casts."""
    if not isinstance(event, BallotCast):
        return line.but(tone="aside") if line.tone == "silent" else line
    if is_anonymous(before):
        return public("A missing ballot counts as an abstention.", "aside")
    return public(f"{before.table.seats[event.seat].name} abstains.", "aside")


def _owed(state: State, seat: Id, waits: Sequence[Question]) -> str:
    """ "El and Frank to roll". Nobody who is hidden is ever waited on."""
    names: dict[str, dict[str, None]] = {}
    for wait in waits:
        name = state.name(wait.character) if wait.character else state.table.seats[seat].name
        names.setdefault(owed(wait.owes, state.table.ruleset), {})[name] = None
    return listed(f"{listed(who, most=3)} {what}" for what, who in names.items())
