"""The GM calls for rolls, and steers the call. A ruleset adds `call.answer`, which throws the dice."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core import called_rolls
from app.rules.core.call_state import Answer, Call, Task, Title
from app.rules.core.called_rolls import Asked, has_rolled, rolls_of, with_call
from app.rules.core.onstage import require_present
from app.rules.engine.command import GM_ONLY, Command, Form
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Unknown
from app.rules.state import State
from app.rules.values import Id, Name, Number, OptionalText, without


class CallMade(Event, type="call.made"):
    id: Id
    title: Title | None

    def apply(self, state: State) -> State:
        still_open = {id: call for id, call in state.play.calls.items() if call.ended_at is None}
        call = Call(self.id, self.title, earlier_roll=state.last_roll.id if state.last_roll else None)
        return state.with_play(calls={**still_open, self.id: call})


class TaskSet(Event, type="call.task_set"):
    call: Id
    task: Task
    answers: Annotated[tuple[Answer, ...], Field(min_length=1, max_length=limits.CALLED)]

    def apply(self, state: State) -> State:
        call = state.play.calls[self.call]
        return with_call(
            state,
            call.but(tasks=(*call.tasks, self.task), answers=call.answers + self.answers, ended_at=None),
        )


class DifficultyChanged(Event, type="call.difficulty_changed"):
    call: Id
    task: Id
    difficulty: Number

    def apply(self, state: State) -> State:
        return with_call(state, state.play.calls[self.call].with_task(self.task, difficulty=self.difficulty))


class CallPutAway(Event, type="call.put_away"):
    call: Id

    def apply(self, state: State) -> State:
        return state.with_play(calls=without(state.play.calls, self.call))


class Wanted(Form):
    """One task, as the GM asks for it."""

    characters: Annotated[tuple[Id, ...], Field(max_length=limits.CALLED)] | None = Field(
        None, description="Leave it out for every player's character who is present."
    )
    text: OptionalText = Field("", description="What is attempted. In Pilgrim's Passages, the Stakes.")
    skill: Name | None = Field(None, description="In Fate. Leave it out for the roller's choice.")
    difficulty: Number = Field(0, description="In Pilgrim's Passages it is taken off the Roll.")
    secret: bool = Field(False, description="Keep the difficulty back until the task's rolls are all in.")
    violent: bool = Field(False, description="In Pilgrim's Passages, a failure does harm.")


class CallForRoll(Command, Wanted):
    """Ask characters for a roll. They answer in any order, and it takes nobody's Turn."""

    roles = GM_ONLY
    deed = "calling for a roll"

    type: Literal["call.roll"] = "call.roll"
    call: Id | None = Field(None, description="A call to which this is added, as one more task.")

    def run(self, game: Game) -> Id:
        if self.call is None:
            return make(game, [self])
        call = _call(game, self.call)
        _set_tasks(game, call.id, _checked(game, call, [self]))
        return call.id


class SetChallenge(Command):
    """Ask for several tasks under one title. Their results are told together."""

    roles = GM_ONLY
    deed = "setting the challenge"

    type: Literal["call.challenge"] = "call.challenge"
    title: Name
    tasks: Annotated[tuple[Wanted, ...], Field(min_length=1, max_length=limits.TASKS)]

    def run(self, game: Game) -> Id:
        return make(game, self.tasks, self.title)


class OnTask(Command):
    roles = GM_ONLY

    task: Id

    def found(self, game: Game) -> tuple[Call, Task]:
        game.require_no_concession()
        for call in game.state.play.calls.values():
            if call.open_in(self.task):
                return call, call.task(self.task)
        raise AgainstRules("no_roll", "That task has no roll left to settle.")


class ChangeDifficulty(OnTask):
    """Set a task's difficulty afresh. Rolls that are settled stand."""

    deed = "the change of difficulty"

    type: Literal["call.difficulty"] = "call.difficulty"
    difficulty: Number

    def run(self, game: Game) -> None:
        call, task = self.found(game)
        if self.difficulty != task.difficulty:
            game.record(DifficultyChanged(call.id, task.id, self.difficulty))
            if not task.secret:
                called_rolls.pass_on_difficulty(game, call.id, task.id)


class ShowDifficulty(OnTask):
    """Tell everyone a secret difficulty."""

    deed = "showing the difficulty"

    type: Literal["call.show"] = "call.show"

    def run(self, game: Game) -> None:
        call, task = self.found(game)
        if task.secret:
            called_rolls.show(game, call.id, task.id)


class Answering(Command):
    """A move for someone who is asked for a roll, and has not thrown."""

    character: Id
    roll: Id | None = Field(None, description="The answer's id. By default, the first that they owe.")

    def asked(self, game: Game) -> Asked:
        name = game.controlled(self.character).name
        game.require_no_concession()
        for one in called_rolls.still_open(game.state):
            is_meant = one.answer.character == self.character and self.roll in (None, one.answer.id)
            if is_meant and not has_rolled(game, one.answer.id):
                return one
        raise AgainstRules("not_asked", f"{name} has no such roll left to make.")


class DeclineCall(Answering):
    """Do not attempt a roll that the GM called for. It costs nothing."""

    deed = "{} declining to roll"

    type: Literal["call.decline"] = "call.decline"

    def run(self, game: Game) -> None:
        called_rolls.drop(game, self.asked(game).answer, "declined")


class Excuse(Answering):
    """Let someone off a roll that was called for."""

    roles = GM_ONLY
    deed = "excusing {}"

    type: Literal["call.excuse"] = "call.excuse"

    def run(self, game: Game) -> None:
        called_rolls.drop(game, self.asked(game).answer, "excused")


class CloseCall(Command):
    """Excuse whoever has not rolled, and let the other rolls stand. Secret difficulties are then shown."""

    roles = GM_ONLY
    deed = "closing the call"

    type: Literal["call.close"] = "call.close"
    call: Id

    def run(self, game: Game) -> None:
        call = _call(game, self.call)
        game.require_no_concession()
        if not call.open:
            raise AgainstRules("no_roll", "That call has no roll left to settle.")
        for answer in call.open.values():
            if not has_rolled(game, answer.id):
                called_rolls.drop(game, answer, "excused")
        for task in call.tasks:
            called_rolls.let_stand(game, call.id, task)


class PutAway(Command):
    """Take a finished call's results off the table."""

    roles = GM_ONLY
    deed = "putting the results away"

    type: Literal["call.dismiss"] = "call.dismiss"
    call: Id

    def run(self, game: Game) -> None:
        if _call(game, self.call).open:
            raise AgainstRules("roll_open", "That call still has rolls to settle. Close it first.")
        game.record(CallPutAway(self.call))


def make(game: Game, tasks: Sequence[Wanted], title: str | None = None) -> Id:
    """Call for rolls, and return the call's id. Each result comes as a `called_rolls.AnswerSettled`."""
    if sum(call.ended_at is None for call in game.state.play.calls.values()) >= limits.CALLS:
        raise AgainstRules("limit", f"At most {limits.CALLS} calls can be open. Close one first.")
    call = Call(game.new_id(), title)
    checked = _checked(game, call, tasks)
    game.record(CallMade(call.id, title))
    _set_tasks(game, call.id, checked)
    return call.id


def everyone(state: State) -> list[Id]:
    """The players' characters who could answer. One that waits to be claimed has no player to ask."""
    return [
        one.id
        for one in state.play.characters.values()
        if one.seat and called_rolls.can_answer(state, one.id)
    ]


def _call(game: Game, call: Id) -> Call:
    if call not in game.state.play.calls:
        raise Unknown("call")
    return game.state.play.calls[call]


def _checked(game: Game, call: Call, tasks: Sequence[Wanted]) -> list[tuple[Task, list[Id]]]:
    game.require_no_concession()
    checked = []
    for one in tasks:
        task = Task(game.new_id(), one.text.strip(), one.skill, one.difficulty, one.secret, one.violent)
        rolls_of(game).check(task)
        who = everyone(game.state) if one.characters is None else list(dict.fromkeys(one.characters))
        if not who:
            raise AgainstRules("not_asked", "Pick at least one character for each roll.")
        for character in who:
            require_present(game, game.character(character))
        checked.append((task, who))
    if len(call.tasks) + len(checked) > limits.TASKS:
        raise AgainstRules("limit", f"A call holds at most {limits.TASKS} tasks.")
    if len(call.answers) + sum(len(who) for _, who in checked) > limits.CALLED:
        raise AgainstRules("limit", f"A call asks for at most {limits.CALLED} rolls.")
    return checked


def _set_tasks(game: Game, call: Id, tasks: Sequence[tuple[Task, Sequence[Id]]]) -> None:
    for task, characters in tasks:
        answers = tuple(Answer(game.new_id(), task.id, who) for who in characters)
        game.record(TaskSet(call, task, answers))
        for answer in answers:
            rolls_of(game).ask(game, Asked(game.state.play.calls[call], task, answer))
