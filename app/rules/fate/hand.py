"""The GM's hand on a roll: a modifier, its difficulty, and what a tie or a failure costs."""

from typing import Annotated, Literal

from app.rules.core import called_rolls
from app.rules.core.call_state import Cost
from app.rules.engine.command import GM_ONLY
from app.rules.engine.event import Event
from app.rules.fate import side_rolls
from app.rules.fate.limits import INVOKES
from app.rules.fate.roll import at_stage
from app.rules.fate.side_rolls import InRoll
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    POOL,
    Bonus,
    FateGame,
    FateState,
    Outcome,
    Place,
    Roll,
    Source,
    Stage,
    open_roll,
    storing,
    with_roll,
)
from app.rules.refusal import AgainstRules
from app.rules.values import CharacterId, Id, Modifier, Name, Number, Text, Words

COSTLY = (Outcome.TIE, Outcome.FAIL)


class Modified(Event, type="fate.modified"):
    place: Place
    label: Annotated[Name, Words("A bonus to a roll")]
    amount: Modifier

    def apply(self, state: FateState) -> FateState:
        bonus = Bonus(Source.EFFECT, POOL, self.label, self.amount)
        return with_roll(state, open_roll(state).with_bonus(self.place, bonus))


class DifficultySet(Event, type="fate.difficulty_set"):
    difficulty: Number

    def apply(self, state: FateState) -> FateState:
        roll = open_roll(state).with_side(OPPOSING, rating=self.difficulty)
        return with_roll(state, roll.reopened().but(secret=False))


class CostNamed(Event, type="fate.cost_named"):
    roll: Id
    character: CharacterId
    cost: Cost

    def apply(self, state: FateState) -> FateState:
        last, asked = state.own.last_roll, called_rolls.find(state, self.roll)
        if opened := state.own.every_roll.get(self.roll):
            state = storing(state, opened.but(cost=self.cost))
        if last and last.id == self.roll:
            state = state.with_own(last_roll=last.but(cost=self.cost))
        if asked and asked.answer.result:
            state = called_rolls.with_answer(state, self.roll, result=asked.answer.result.but(cost=self.cost))
        return state


class AddModifier(InRoll):
    """Add a labelled modifier to either side of an open roll. Its rollers are asked again."""

    roles = GM_ONLY
    deed = "the modifier"

    type: Literal["roll.modify"] = "roll.modify"
    side: Literal["action", "opposition"] = "action"
    label: Name
    modifier: Modifier

    def run(self, game: FateGame) -> None:
        roll = at_stage(game, Stage.DECLARED, Stage.THROWN, named=self.roll)
        if max(roll.changes, *(len(side.bonuses) for side in roll.sides)) >= INVOKES:
            raise AgainstRules("limit", f"A roll holds at most {INVOKES:,} invokes and modifiers.")
        place = ACTING if self.side == "action" else OPPOSING
        side_rolls.require_open_side(roll, place)
        side_rolls.take_up(game, roll)
        game.record(Modified(place, self.label, self.modifier))


class SetDifficulty(InRoll):
    """Change the difficulty of an open roll. Its roller is asked again."""

    roles = GM_ONLY
    deed = "the change of difficulty"

    type: Literal["roll.difficulty"] = "roll.difficulty"
    difficulty: Number

    def run(self, game: FateGame) -> None:
        roll = at_stage(game, Stage.THROWN, named=self.roll)
        if roll.called:
            raise AgainstRules("no_difficulty", "A called roll has its task's difficulty. Change that.")
        if not has_own_difficulty(roll):
            raise AgainstRules("no_difficulty", "That roll is opposed. Add a modifier to either side.")
        if self.difficulty != roll.sides[OPPOSING].rating:
            side_rolls.take_up(game, roll)
            game.record(DifficultySet(self.difficulty))


class NameCost(InRoll):
    """Say what a tie or a failure costs: an open roll's, the last one's, or that of an answer to a call."""

    roles = GM_ONLY
    deed = "naming the cost"

    type: Literal["roll.name_cost"] = "roll.name_cost"
    text: Text

    def run(self, game: FateGame) -> None:
        game.require_no_concession()
        roll, character, is_costly = self._meant(game.state)
        if not is_costly:
            raise AgainstRules("no_cost", "Only a tie or a failure that everyone can see has a cost.")
        if game.character(character).hidden:
            raise AgainstRules("hidden", "Everyone would see this, so the roller must be revealed first.")
        game.record(CostNamed(roll, character, self.text.strip()))

    def _meant(self, state: FateState) -> tuple[Id, Id, bool]:
        asked, last = called_rolls.find(state, self.roll), state.own.last_roll
        if asked and asked.answer.result:
            return asked.answer.id, asked.answer.character, asked.answer.result.outcome in COSTLY
        is_last = last and (self.roll == last.id or not (self.roll or state.own.every_roll))
        roll = last if last and is_last else side_rolls.meant(state, self.roll, None, has_a_cost)
        return roll.id, roll.initiator, has_a_cost(roll)


def has_own_difficulty(roll: Roll) -> bool:
    return roll.target is None and roll.part_of is None


def has_a_cost(roll: Roll) -> bool:
    return roll.thrown and not (roll.secret or roll.held) and roll.outcome in COSTLY
