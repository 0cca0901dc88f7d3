"""As time runs out: a reminder, and then a mild move or a word to the GM. No seat gives these commands."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from app.rules.core.clock_state import Clock, Question
from app.rules.core.deadline_events import EXPIRE, REMIND, Expired, LeftToGm, Reminded
from app.rules.engine import automatic
from app.rules.engine.command import Command
from app.rules.engine.game import Game
from app.rules.rulesets import ruleset_of
from app.rules.state import State
from app.rules.values import Id


class Remind(Command):
    anonymous = True
    carries_on = False

    clocks: tuple[Clock, ...]

    def run(self, game: Game) -> None:
        for seat, waits in _by_seat(self.clocks).items():
            game.record(Reminded(seat, tuple(waits)))


class LeaveToGm(Command):
    anonymous = True
    carries_on = False

    clocks: tuple[Clock, ...]

    def run(self, game: Game) -> None:
        for seat, waits in _by_seat(self.clocks).items():
            game.record(LeftToGm(seat, tuple(waits), any(_is_abandoned(game.state, one) for one in waits)))


class MoveMildly(Command):
    """One wait to an entry, so that each move is undone by itself."""

    anonymous = True
    deed = "the move made for {} when time ran out"

    character: Id | None
    clock: Clock
    move: Command

    def run(self, game: Game) -> None:
        seat, question = game.state.table.seats[self.clock.seat], self.clock.question
        moved = automatic.play(game, seat, self.move, "deadline")
        game.record(Expired(question) if moved else LeftToGm(seat.id, (question,)))


def due(state: State, now: float) -> Command | None:
    """The next thing to do at this time, if there is any."""
    deadlines = state.table.deadlines
    if deadlines is None:
        return None
    ringing = tuple(one for one in deadlines.clocks if (at := deadlines.alarm(one)) is not None and at <= now)
    if unreminded := tuple(clock for clock in ringing if clock.stage == "running"):
        return Remind(type=REMIND, clocks=unreminded)
    for clock in sorted(ringing, key=deadlines.due):
        if move := mild_move(state, clock.question):
            return MoveMildly(type=EXPIRE, character=clock.question.character, clock=clock, move=move)
    return LeaveToGm(type=EXPIRE, clocks=ringing) if ringing else None


def mild_move(state: State, question: Question) -> Command | None:
    """What would be done for whoever is asked, if their time ran out now."""
    ruleset = ruleset_of(state)
    move = None if _is_abandoned(state, question) else ruleset.mild_play.move(state, question)
    if move is None or isinstance(move, own := ruleset.commands[move.type]):
        return move
    return own.model_validate(move.model_dump(exclude_unset=True))  # its version of one of the core's


def _is_abandoned(state: State, question: Question) -> bool:
    missed = state.table.deadlines.missed if state.table.deadlines else ()
    return bool(missed) and ruleset_of(state).mild_play.is_abandoned(state, question, set(missed))


def _by_seat(clocks: Iterable[Clock]) -> Mapping[Id, list[Question]]:
    waits = defaultdict(list)
    for clock in clocks:
        waits[clock.seat].append(clock.question)
    return waits
