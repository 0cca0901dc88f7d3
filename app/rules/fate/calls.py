"""Called rolls. Each is an overcome against its task's difficulty, and is opened as its dice fall."""

from typing import Literal

from pydantic import Field

from app.rules.core import called_rolls
from app.rules.core.call_state import Standing, Task
from app.rules.core.called_rolls import Asked, CalledRolls
from app.rules.core.calls import Answering
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.fate import hand, outcomes, settling, side_rolls, treatment
from app.rules.fate.roll import Rolling, throw
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    Action,
    Attempt,
    Dice,
    FateGame,
    FateState,
    Roll,
    Side,
    Stage,
    storing,
)
from app.rules.fate.stunts import StuntChoice
from app.rules.refusal import AgainstRules, Invalid
from app.rules.values import CharacterId, Id, Name


class CallAnswered(Event, type="fate.call_answered"):
    id: Id
    side: Side

    def apply(self, state: FateState) -> FateState:
        call, task, answer = called_rolls.asked_for(state, self.id)
        attempt = Attempt(answer.character, Action.OVERCOME, task.text)
        sides = self.side, Side(None, rating=0 if task.secret else task.difficulty)
        conflict = state.conflict.id if state.running else None
        roll = Roll(self.id, conflict, attempt, sides, part_of=call.id, called=True, secret=task.secret)
        return storing(state, roll).with_own(in_hand=self.id)


class CalledCostTaken(Event, type="fate.called_cost_taken"):
    roll: Id
    character: CharacterId

    def apply(self, state: FateState) -> FateState:
        result = called_rolls.asked_for(state, self.roll).answer.result
        paid = result and result.but(at_a_cost=True, cost_on_offer=False)
        return called_rolls.with_answer(state, self.roll, result=paid)


class AnswerCall(Answering, StuntChoice):
    """Make a roll that the GM called for. It is then invoked in as any other is."""

    deed = "{}'s called roll"

    type: Literal["call.answer"] = "call.answer"
    skill: Name | None = Field(None, description="By default, the one that was asked for.")
    dice: Dice | None = Field(None, description="Four of −1, 0, 1, if the campaign allows real dice.")

    def run(self, game: FateGame) -> Id:
        _, task, answer = self.asked(game)
        game.record(CallAnswered(answer.id, self.side(game, task)))
        throw(game, game.state.own.called_rolls[answer.id].sides[OPPOSING])
        return answer.id

    def side(self, game: FateGame, task: Task) -> Side:
        skill = self.skill or task.skill
        if skill is None:
            raise Invalid("The GM left the skill to you. Say which you roll.")
        rolling = Rolling(character=self.character, skill=skill, dice=self.dice, **self.choice())
        return rolling.side(game)


class TakeCalledCost(Command):
    """Succeed at a cost, after a called roll that failed and was settled without asking."""

    deed = "{}'s success at a cost"

    type: Literal["call.cost"] = "call.cost"
    character: Id
    roll: Id = Field(description="The answer's id.")

    def run(self, game: FateGame) -> None:
        found = game.controlled(self.character)
        game.require_no_concession()
        asked = called_rolls.find(game.state, self.roll)
        result = asked.answer.result if asked and asked.answer.character == found.id else None
        if not (result and result.cost_on_offer) or found.hidden:
            raise AgainstRules("no_choice", f"{found.name} has no failure that can still succeed at a cost.")
        game.record(CalledCostTaken(self.roll, found.id))
        treatment.roll_settled(game, self.roll)


class FateCalledRolls(CalledRolls):
    def check(self, task: Task) -> None:
        if task.violent:
            raise Invalid("A called roll is an overcome. Harm takes an attack.")

    def standing(self, state: FateState, roll: Id, difficulty: int | None) -> Standing | None:
        opened = state.own.called_rolls.get(roll)
        if opened is None:
            return None
        acting = opened.sides[ACTING]
        if difficulty is None:
            return Standing(acting.dice or (), acting.total)
        known = opened.with_side(OPPOSING, rating=difficulty)
        return Standing(
            acting.dice or (),
            acting.total,
            known.sides[OPPOSING].total,
            known.outcome.value,
            at_a_cost=known.choice == "cost",
            cost_on_offer=known.cost_unasked,
            cost=known.cost if hand.has_a_cost(known) else "",
        )

    def awaited(self, state: FateState, asked: Asked) -> list[tuple[Id, str]]:
        return settling.waiting(state, state.own.called_rolls[asked.answer.id])

    def carry_on(self, game: FateGame, asked: Asked) -> None:
        roll = game.state.own.called_rolls.get(asked.answer.id)
        if roll and not roll.secret:
            settling.settle(game, roll)

    def settled(self, game: FateGame, roll: Id) -> None:
        treatment.roll_settled(game, roll)

    def take_difficulty(self, game: FateGame, asked: Asked) -> None:
        if roll := game.state.own.called_rolls.get(asked.answer.id):
            side_rolls.take_up(game, roll)
            game.record(hand.DifficultySet(asked.task.difficulty))

    def hurry(self, game: FateGame, asked: Asked) -> None:
        roll = game.state.own.called_rolls[asked.answer.id]
        if roll.stage is Stage.THROWN:
            side_rolls.take_up(game, roll)
            outcomes.decide(game)
