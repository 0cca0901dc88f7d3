"""Carrying calls forward, and what that asks of a ruleset.

A called roll is open beside any others, but is left out of `state.open_rolls`. So it holds up no Turn,
and outlasts the start and the end of a conflict.
"""

# ruff: noqa: B027  (a hook that does nothing is one that a ruleset may leave out)

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Literal, NamedTuple

from app.rules.core.call_state import Answer, Call, Standing, Status, Task
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.state import State
from app.rules.values import CharacterId, FieldOf, Id


class Asked(NamedTuple):
    call: Call
    task: Task
    answer: Answer


class CalledRolls(ABC):
    """A ruleset's part in calls. An answer's roll has the answer's id."""

    @abstractmethod
    def check(self, task: Task) -> None:
        """Refuse a task that makes no sense in this ruleset."""

    def ask(self, game: Game, asked: Asked) -> None:
        """Someone has just been asked. A roll that is built before its dice fall is opened here."""

    @abstractmethod
    def standing(self, state: State, roll: Id, difficulty: int | None) -> Standing | None:
        """What its dice come to, against a difficulty or none. None before they fall, and once closed."""

    @abstractmethod
    def awaited(self, state: State, asked: Asked) -> list[tuple[Id, str]]:
        """Whom the roll waits on, now that its dice have fallen. It must not depend on a secret."""

    @abstractmethod
    def carry_on(self, game: Game, asked: Asked) -> None:
        """Take the roll as far as it goes unanswered. While the difficulty is secret, it must stay open."""

    def settled(self, game: Game, roll: Id) -> None:
        """The answer has just been given its result."""

    def take_difficulty(self, game: Game, asked: Asked) -> None:
        """The difficulty is new, or newly known."""

    def hurry(self, game: Game, asked: Asked) -> None:
        """Let dice that have fallen stand as they are."""

    def drop(self, game: Game, roll: Id) -> None:
        """Close an answer's roll, whose dice have not fallen."""


class AnswerSettled(Event, type="call.answer_settled"):
    roll: Id
    result: Standing

    def apply(self, state: State) -> State:
        return with_answer(state, self.roll, status=Status.SETTLED, result=self.result)


class AnswerDropped(Event, type="call.answer_dropped"):
    roll: Id
    character: CharacterId
    why: Literal["declined", "excused", "unable"]

    def apply(self, state: State) -> State:
        return with_answer(
            state, self.roll, status=Status.DECLINED if self.why == "declined" else Status.EXCUSED
        )


class DifficultyShown(Event, type="call.difficulty_shown"):
    call: Id
    task: Id

    def apply(self, state: State) -> State:
        return with_call(state, state.play.calls[self.call].with_task(self.task, secret=False))


class CallEnded(Event, type="call.ended"):
    call: Id

    def apply(self, state: State) -> State:
        last = state.own.last_roll
        call = state.play.calls[self.call].but(ended_at=state.seq, earlier_roll=last and last.id)
        return with_call(state, call)


def with_call(state: State, call: Call) -> State:
    return state.with_play(calls={**state.play.calls, call.id: call})


def with_answer(state: State, roll: Id, **changes: FieldOf[Answer]) -> State:
    return with_call(state, asked_for(state, roll).call.with_answer(roll, **changes))


def find(state: State, roll: Id | None) -> Asked | None:
    for call in state.play.calls.values():
        for answer in call.answers:
            if answer.id == roll:
                return Asked(call, call.task(answer.task), answer)
    return None


def asked_for(state: State, roll: Id) -> Asked:
    """For code that only runs when the answer exists."""
    if found := find(state, roll):
        return found
    raise LookupError(f"No call has the answer {roll}.")


def still_open(state: State) -> Iterator[Asked]:
    for call in state.play.calls.values():
        yield from (Asked(call, call.task(answer.task), answer) for answer in call.open.values())


def rolls_of(game: Game) -> CalledRolls:
    if game.ruleset.called is None:
        raise LookupError("This ruleset has no called rolls.")
    return game.ruleset.called


def has_rolled(game: Game, roll: Id) -> bool:
    return rolls_of(game).standing(game.state, roll, None) is not None


def can_answer(state: State, character: Id) -> bool:
    found = state.play.characters[character]
    return not (found.hidden or found.retired) and (not state.running or state.conflict.has(character))


def is_fresh(state: State, call: Call) -> bool:
    """Whether it is open, or nothing has yet taken the place of its results."""
    if call.ended_at is None:
        return True
    play, last = state.play, state.own.last_roll
    began = max(play.session_seq, play.scene_seq, play.conflict.first_seq if play.conflict else 0)
    return began < call.ended_at and not state.open_rolls and (last and last.id) == call.earlier_roll


def awaited(rolls: CalledRolls, state: State, asked: Asked) -> list[tuple[Id, str]]:
    if rolls.standing(state, asked.answer.id, None) is None:
        return [(asked.answer.character, "call")]
    return rolls.awaited(state, asked)


def drop(game: Game, answer: Answer, why: Literal["declined", "excused", "unable"]) -> None:
    game.record(AnswerDropped(answer.id, answer.character, why))
    rolls_of(game).drop(game, answer.id)


def show(game: Game, call: Id, task: Id) -> None:
    game.record(DifficultyShown(call, task))
    pass_on_difficulty(game, call, task)


def pass_on_difficulty(game: Game, call: Id, task: Id) -> None:
    for answer in game.state.play.calls[call].open_in(task):
        rolls_of(game).take_difficulty(game, asked_for(game.state, answer.id))


def let_stand(game: Game, call: Id, task: Task) -> None:
    """Every open answer to the task has rolled. If none has, a secret stays one."""
    answers = game.state.play.calls[call].open_in(task.id)
    if answers and task.secret:
        show(game, call, task.id)
    for answer in answers:
        rolls_of(game).hurry(game, asked_for(game.state, answer.id))


def carry_on(game: Game, call: Id) -> None:
    """A secret difficulty is shown once its task waits on nobody, and only then are its rolls decided."""
    rolls, now = rolls_of(game), game.state.play.calls[call]
    for answer in now.open.values():
        if not can_answer(game.state, answer.character) and not has_rolled(game, answer.id):
            drop(game, answer, "unable")
    for task in now.tasks:
        _carry_on_task(game, call, task)
        now = game.state.play.calls[call]
        held = now.open_in(task.id) if task.secret else []
        if held and not any(awaited(rolls, game.state, Asked(now, task, answer)) for answer in held):
            let_stand(game, call, task)
            _carry_on_task(game, call, task.but(secret=False))
    if not game.state.play.calls[call].open:
        game.record(CallEnded(call))


def _carry_on_task(game: Game, call: Id, task: Task) -> None:
    rolls, now = rolls_of(game), game.state.play.calls[call]
    for answer in now.open_in(task.id):
        result = rolls.standing(game.state, answer.id, task.difficulty)
        rolls.carry_on(game, Asked(now, task, answer))
        if result and not has_rolled(game, answer.id):
            game.record(AnswerSettled(answer.id, result))
            rolls.settled(game, answer.id)
