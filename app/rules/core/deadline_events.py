"""What the log keeps of deadlines. None of it is play, so it makes no move stale and is never undone."""

from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core.clock_state import Deadlines, Question
from app.rules.engine.event import Event
from app.rules.state import State
from app.rules.values import Id

REMIND, EXPIRE = "deadline.remind", "deadline.expire"  # the types of the entries that no seat gives

Questions = Annotated[tuple[Question, ...], Field(min_length=1)]


class DeadlineSet(Event, type="deadline.set", play=False):
    """Every clock starts again."""

    seconds: Annotated[int, Field(ge=0, le=limits.DEADLINE_SECONDS)]

    def apply(self, state: State) -> State:
        return state.with_table(deadlines=Deadlines(self.seconds))


class Reminded(Event, type="deadline.reminded", play=False):
    seat: Id
    waits: Questions

    def apply(self, state: State) -> State:
        return _at_stage(state, self.seat, self.waits, "reminded")


class LeftToGm(Event, type="deadline.left_to_gm", play=False):
    """The seat's time has run out, and no move is made for it."""

    seat: Id
    waits: Questions
    abandoned: bool = False  # there is a mild move, but everyone has already been passed for

    def apply(self, state: State) -> State:
        return _at_stage(state, self.seat, self.waits, "left_to_gm")


class Expired(Event, type="deadline.expired", play=False):
    """Follows the move that was made for someone whose time ran out."""

    wait: Question

    def apply(self, state: State) -> State:
        was, who = _deadlines(state), self.wait.character
        if who is None:
            return state
        others = tuple(clock for clock in was.clocks if clock.question != self.wait)
        missed = tuple(dict.fromkeys((*was.missed, (who, self.wait.owes))))
        return state.with_table(deadlines=was.but(clocks=others, missed=missed))


def _deadlines(state: State) -> Deadlines:
    if state.table.deadlines is None:
        raise LookupError("No deadline has been set.")
    return state.table.deadlines


def _at_stage(
    state: State, seat: Id, waits: Collection[Question], stage: Literal["reminded", "left_to_gm"]
) -> State:
    was, meant = _deadlines(state), set(waits)
    clocks = (
        one.but(stage=stage) if one.seat == seat and one.question in meant else one for one in was.clocks
    )
    return state.with_table(deadlines=was.but(clocks=tuple(clocks)))
