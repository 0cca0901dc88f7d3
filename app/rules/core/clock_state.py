"""The deadline, and a clock for each thing that play is waiting on. Times are those of the log's entries."""

from typing import Literal

from app.rules.values import CharacterId, Id, Keyword, Value


class Question(Value):
    """One thing that is asked of a character, or of a seat. While it stays the same, so does its clock."""

    character: CharacterId | None
    owes: Keyword
    occasion: Id  # tells it from others of its kind: a roll, an offer, a Round
    changes: int = 0  # a roll whose result has changed is a new question


class Clock(Value):
    seat: Id
    question: Question
    started: float
    stage: Literal["running", "reminded", "left_to_gm"] = "running"


class Deadlines(Value):
    seconds: int  # 0 once they are switched off
    clocks: tuple[Clock, ...] = ()
    held_at: float | None = None  # when the pause began
    missed: tuple[tuple[Id, str], ...] = ()  # who has been moved for, and in what, since a person last moved

    def due(self, clock: Clock) -> float:
        return clock.started + self.seconds

    def alarm(self, clock: Clock) -> float | None:
        """When something is next done about it: the reminder at half time, and then the move."""
        if self.held_at is not None or clock.stage == "left_to_gm":
            return None
        return clock.started + self.seconds / 2 if clock.stage == "running" else self.due(clock)

    @property
    def next_alarm(self) -> float | None:
        return min((at for at in map(self.alarm, self.clocks) if at is not None), default=None)
