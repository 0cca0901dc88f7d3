"""Called Rolls. Each is an Uncontested Roll, and its difficulty is a situation that counts against it."""

from typing import Literal

from pydantic import Field

from app.rules.core import ending
from app.rules.core.call_state import Standing, Task
from app.rules.core.called_rolls import Asked, CalledRolls, asked_for, can_answer
from app.rules.core.calls import Answering
from app.rules.engine.event import Event
from app.rules.pilgrims import aftermath, dice, justifications, settling
from app.rules.pilgrims.dropping_out import strike_what_is_unpaid
from app.rules.pilgrims.side_rolls import holding, taking_up
from app.rules.pilgrims.state import (
    Attempt,
    Cast,
    Dice,
    Justification,
    PilgrimsGame,
    PilgrimsState,
    Roll,
    Side,
    Source,
    Stakes,
    open_roll,
    stamina,
    storing,
)
from app.rules.refusal import AgainstRules, Invalid
from app.rules.values import CharacterId, Id, Number, without

DIFFICULTY = "Difficulty"


class RollOpened(Event, type="pilgrims.roll_opened"):
    id: Id
    character: CharacterId
    stakes: Stakes
    violent: bool

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        side, call = Side(self.character, None, self.stakes), asked_for(state, self.id).call
        return storing(state, Roll(self.id, Attempt(False, self.violent), (side,), part_of=call.id))


class RollWithdrawn(Event, type="pilgrims.roll_withdrawn"):
    roll: Id

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return state.with_own(side_rolls=without(state.own.side_rolls, self.roll))


class CallAnswered(Event, type="pilgrims.call_answered"):
    """The dice are thrown and paid for. `DiceFell` follows once the difficulty is known."""

    cast: Cast

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return storing(state, open_roll(state).but(cast=self.cast))


class DifficultyCounted(Event, type="pilgrims.difficulty_counted"):
    difficulty: Number

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        roll = open_roll(state)
        counted = Justification(roll.id, Source.SITUATION, roll.initiator, DIFFICULTY, -self.difficulty)
        roll = roll.with_side(roll.initiator, justifications=(*roll.justifications, counted))
        return storing(state, roll.but(difficulty=self.difficulty))


class AnswerCall(Answering):
    """Throw the dice for a Roll that the GM called for, with the Justifications that it has by now."""

    deed = "{}'s called Roll"

    type: Literal["call.answer"] = "call.answer"
    dice: Dice | None = Field(None, description="The two dice as thrown, if the campaign allows real dice.")

    def run(self, game: PilgrimsGame) -> Id:
        roll = self.asked(game).answer.id
        dice.require_real_dice(game.state, self.dice)
        if not stamina(game.state, self.character):
            raise AgainstRules("no_stamina", f"{game.state.name(self.character)} needs 1 Stamina to roll.")
        with taking_up(game, roll):
            _strike_what_is_gone(game)
            opened = open_roll(game.state)
            game.record(CallAnswered(dice.cast(game, opened.sides[0].but(real_dice=self.dice))))
            dice.pay_costs(game, opened)
        return roll


class PilgrimsCalledRolls(CalledRolls):
    def check(self, task: Task) -> None:
        if task.skill:
            raise Invalid("A Roll has no one skill. Each roller adds the Traits that bear on it.")
        if not task.text:
            raise Invalid("Say what the Stakes are.")

    def ask(self, game: PilgrimsGame, asked: Asked) -> None:
        _, task, answer = asked
        game.record(RollOpened(answer.id, answer.character, task.text, task.violent))

    def standing(self, state: PilgrimsState, roll: Id, difficulty: int | None) -> Standing | None:
        opened = state.own.side_rolls.get(roll)
        if opened is None or opened.cast is None:
            return None
        if difficulty is None:
            return Standing(opened.cast.dice, opened.cast.total)
        against = opened.difficulty if opened.aftermath else difficulty
        total = opened.cast.total - against
        return Standing(opened.cast.dice, total, against, dice.outcome(total))

    def awaited(self, state: PilgrimsState, asked: Asked) -> list[tuple[Id, str]]:
        return settling.after_the_dice(holding(state, asked.answer.id))

    def carry_on(self, game: PilgrimsGame, asked: Asked) -> None:
        task, opened = asked.task, game.state.own.side_rolls[asked.answer.id]
        with taking_up(game, opened.id):
            if opened.cast is None:
                _strike_what_is_gone(game)
            if opened.cast is None or task.secret:
                return
            if not opened.aftermath:
                if task.difficulty:
                    game.record(DifficultyCounted(task.difficulty))
                dice.judge(game, (opened.cast.but(total=opened.cast.total - task.difficulty),))
            aftermath.settle_what_needs_no_choice(game)
            if not settling.after_the_dice(game.state):
                game.record(aftermath.RollSettled())
        if task.violent:  # harm may have taken out someone whom the Turn's Roll or the conflict needs
            game.ruleset.settle(game)
            ending.end_if_unopposed(game)

    def drop(self, game: PilgrimsGame, roll: Id) -> None:
        game.record(RollWithdrawn(roll))


def _strike_what_is_gone(game: PilgrimsGame) -> None:
    """Another Roll may have spent the Stamina or the ammunition, and a helper may have left."""
    strike_what_is_unpaid(game)
    (side,) = open_roll(game.state).sides
    for given in side.justifications:
        item = game.state.own.sheets[given.character].item(given.drawn_from)
        if (item and item.empty) or not can_answer(game.state, given.character):
            justifications.strike(game, side, given)
