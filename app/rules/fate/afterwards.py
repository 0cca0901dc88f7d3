"""Optional moves after a roll is settled: succeeding at a cost, and telling a defeat."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules.core.onstage import require_onstage
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.fate import aspects, outcomes
from app.rules.fate.state import Action, FateGame, FateState, Roll, is_onstage
from app.rules.refusal import AgainstRules
from app.rules.state import DESCRIPTION
from app.rules.values import CharacterId, Id, OptionalText, without


class CostTaken(Event, type="fate.cost_taken"):
    character: CharacterId

    def apply(self, state: FateState) -> FateState:
        last = state.own.last_roll
        return state.with_own(last_roll=last and last.but(choice="cost"), cost_on_offer=False)


class TakingOutTold(Event, type="fate.taking_out_told"):
    character: CharacterId
    target: CharacterId
    text: Annotated[OptionalText, DESCRIPTION]

    def apply(self, state: FateState) -> FateState:
        return state.with_own(untold=without(state.own.untold, self.character))


class ChancesLapsed(Event, type="fate.chances_lapsed"):
    def apply(self, state: FateState) -> FateState:
        return state.with_own(cost_on_offer=False, untold={})


class TakeCost(Command):
    """Succeed at a cost, after a failure that was settled without asking. It lasts until dice next fall."""

    deed = "{}'s success at a cost"

    type: Literal["roll.cost"] = "roll.cost"
    character: Id

    def run(self, game: FateGame) -> None:
        name, failed = game.controlled(self.character).name, open_to_a_cost(game.state)
        game.require_no_concession()
        if failed is None or failed.initiator != self.character:
            raise AgainstRules("no_choice", f"{name} has no failure that can still succeed at a cost.")
        if creates := failed.attempt.action is Action.ADVANTAGE:
            aspects.require_room(game.state)
        game.record(CostTaken(self.character))
        if creates:
            outcomes.create_at_a_cost(game, failed)


class TellTakingOut(Command):
    """As the attacker, say how the target is Taken Out. Leave it empty if it was said aloud."""

    deed = "{}'s narration"

    type: Literal["harm.tell"] = "harm.tell"
    character: Id = Field(description="The attacker.")
    text: OptionalText = ""

    def run(self, game: FateGame) -> None:
        attacker = game.controlled(self.character)
        require_onstage(attacker)
        target = taken_out_by(game.state, attacker.id)
        if target is None:
            raise AgainstRules("not_asked", f"{attacker.name} has nobody's defeat to tell.")
        game.record(TakingOutTold(attacker.id, target, self.text.strip()))


def open_to_a_cost(state: FateState) -> Roll | None:
    roll = state.own.last_roll
    if not (roll and state.own.cost_on_offer) or roll.conflict != (state.running and state.running.id):
        return None
    return roll if all(is_onstage(state, roller) for roller in roll.rollers) else None


def taken_out_by(state: FateState, attacker: Id) -> Id | None:
    """Whose defeat they may tell, unless that one has since been hidden or brought back."""
    target = state.own.untold.get(attacker)
    if target is None or state.play.characters[target].hidden:
        return None
    return None if state.running and state.conflict.has(target) else target


def lapse(game: FateGame) -> None:
    if game.state.own.cost_on_offer or game.state.own.untold:
        game.record(ChancesLapsed())
