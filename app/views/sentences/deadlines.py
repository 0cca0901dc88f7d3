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
from app.views.line import Line, about, public, tells
from app.views.words import duration, listed


@tells(events.DeadlineSet)
def _set(event: events.DeadlineSet, before: State, after: State) -> Line:
    if not event.seconds:
        return public("Deadlines are off.", "aside")
    return public(f"From now, each move has a deadline of {duration(event.seconds)}.", "aside")


@tells(events.Reminded)
def _reminded(event: events.Reminded, before: State, after: State) -> Line:
    return _of_waits(before, event.seat, event.waits, "Reminder: time is running out for", "")


@tells(events.LeftToGm)
def _left(event: events.LeftToGm, before: State, after: State) -> Line:
    why = "Nobody is playing, so it" if event.abandoned else "It"
    return _of_waits(before, event.seat, event.waits, "Time has run out for", f" {why} is left to the GM.")


@tells(events.Expired)
def _expired(event: events.Expired, before: State, after: State) -> Line:
    if event.wait.character is None:
        return public("A deadline has passed.", "silent")
    character = before.play.characters[event.wait.character]
    return about(character, f"{character.name}'s deadline has passed.", "silent")


def by_deadline(event: Event, line: Line, before: State) -> Line:
    """A move that a deadline makes is always told. Everyone knows which ballot one casts."""
    if not isinstance(event, BallotCast):
        return line.but(tone="aside") if line.tone == "silent" else line
    if is_anonymous(before):
        return public("A missing ballot counts as an abstention.", "aside")
    return public(f"{before.table.seats[event.seat].name} abstains.", "aside")


def _of_waits(state: State, seat: Id, waits: Sequence[Question], opening: str, ending: str) -> Line:
    def sentence(these: Sequence[Question]) -> str:
        names: dict[str, dict[str, None]] = {}
        for wait in these:
            name = state.name(wait.character) if wait.character else state.table.seats[seat].name
            names.setdefault(owed(wait.owes, state.table.ruleset), {})[name] = None
        return f"{opening} {listed(f'{listed(who, most=3)} {what}' for what, who in names.items())}.{ending}"

    seen = [one for one in waits if not (one.character and state.play.characters[one.character].hidden)]
    return Line(sentence(waits), sentence(seen) if seen else None, "aside")
