"""Standing orders: a defense, letting a result stand, and stress."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field

from app.rules.core.orders import SetOrders, StandingOrders, with_orders
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.fate import contest_risks, defending, gear, harm, outcomes, prospects, settling, side_rolls
from app.rules.fate.invoking import Ready
from app.rules.fate.roll import Defend
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    Action,
    FateGame,
    FateState,
    Roll,
    SkillName,
    is_players,
    open_roll,
    storing,
)
from app.rules.refusal import Invalid
from app.rules.values import CharacterId, Id, Name, Value, match_key

_BAD_LUCK = 3  # shifts. The two sides' dice differ by this much against someone about one time in seven


class Orders(Value):
    defend_with: SkillName | None = None
    defend_best: bool = False
    let_stand: bool = False
    take_stress: bool = False


class OrdersSet(Event, type="fate.orders_set", play=False):
    character: CharacterId | None  # None: all of the GM's
    orders: Orders | None  # None: no orders of their own

    def apply(self, state: FateState) -> FateState:
        return with_orders(state, self.character, self.orders)


class CostLeftOpen(Event, type="fate.cost_left_open"):
    """An order let a failure stand, so its roller can still succeed at a cost afterwards."""

    def apply(self, state: FateState) -> FateState:
        return storing(state, open_roll(state).but(cost_left_open=True))


class SetFateOrders(SetOrders):
    """Answer ahead of being asked. A field that is left out stays as it is, and null clears it."""

    type: Literal["orders.set"] = "orders.set"
    defend_with: Name | None = Field(None, description="A skill, used whenever it can defend.")
    defend_best: bool | None = Field(None, description="Failing that, use the best skill that can.")
    let_stand: bool | None = Field(
        None, description="Be asked to invoke only if it could better the outcome."
    )
    take_stress: bool | None = Field(None, description="Take a hit as stress, if stress alone absorbs it.")

    def changes(self, game: FateGame) -> dict[str, Any]:
        changes = super().changes(game)
        if "defend_with" in changes:
            changes["defend_with"] = skill_called(game.state, self.character, self.defend_with)
            if self.defend_with and not changes["defend_with"]:
                raise Invalid(f"{self.defend_with} is not one of the campaign's skills, nor on the sheet.")
        return changes


class LetStand(Ready):
    """As `roll.ready`, except that it does not turn down success at a cost."""

    def run(self, game: FateGame) -> None:
        super().run(game)
        roll = open_roll(game.state)
        if roll.choice_on_offer == "cost" and roll.initiator == self.character:
            game.record(CostLeftOpen())


class FateOrders(StandingOrders[Orders]):
    kind = Orders

    def event(self, character: Id | None, orders: Orders | None) -> Event:
        return OrdersSet(character, orders)

    def moves(self, game: FateGame) -> Iterator[tuple[Id, Command]]:
        for id in game.state.own.every_roll:
            for who, owes in settling.waiting(game.state, game.state.own.every_roll[id]):
                roll, orders = game.state.own.every_roll[id], self.of(game.state, who)
                state = side_rolls.holding(game.state, roll)
                if owes == "oppose" and (defense := _defense(game, roll, who, orders)):
                    yield who, defense
                elif owes == "ready" and orders.let_stand and _stands(state, roll, who, orders):
                    yield who, LetStand(character=who, roll=id)
                elif (
                    owes == "harm"
                    and orders.take_stress
                    and (way := defending.by_stress(state, who, roll.hit))
                ):
                    yield who, harm.taking(state, who, way, id)


def skill_called(state: FateState, character: Id | None, name: str | None) -> str | None:
    """As the sheet or the campaign spells it, if either has it."""
    return next(
        (one for one in defending.known(state, character) if match_key(one) == match_key(name or "")), None
    )


def _defense(game: FateGame, roll: Roll, who: Id, orders: Orders) -> Defend | None:
    state = side_rolls.holding(game.state, roll)
    if defending.may_be_welcome(state, who, roll):
        return None
    known = set(map(match_key, defending.known(state, who)))
    able = [one for one in defending.against(state, who, roll) if match_key(one) in known]
    skill = next((one for one in able if match_key(one) == match_key(orders.defend_with or "")), None)
    if skill is None and orders.defend_best and able:
        skill = defending.best(state, who, able, "defend")
    if skill is None:
        return None
    defense = Defend(character=who, skill=skill, roll=roll.id)
    return None if _may_wish_to_concede(state, roll, who, defense.defense(game).modifier) else defense


def _may_wish_to_concede(state: FateState, roll: Roll, who: Id, defense: int) -> bool:
    """Whether someone with a name is hurt already, and a little bad luck would take them out.

    Real dice that wait for the throw are the attacker's secret, so they are left out.
    """
    is_hurt = state.own.sheets[who].ticks or state.play.characters[who].consequences
    if (
        not (state.running and is_hurt)
        or _is_nameless(state, who)
        or roll.attempt.action is not Action.ATTACK
    ):
        return False
    weapon, armor = gear.ratings(state, roll)
    shifts = roll.sides[ACTING].modifier - roll.sides[OPPOSING].modifier - defense + _BAD_LUCK
    return shifts >= 0 and shifts + weapon.amount - armor.amount > defending.endurance(state, who)


def _is_nameless(state: FateState, who: Id) -> bool:
    sheet = state.own.sheets[who]
    return who in state.own.mobs or not (is_players(state, who) or sheet.full or sheet.slots)


def _stands(state: FateState, roll: Roll, who: Id, orders: Orders) -> bool:
    if who == roll.initiator:
        return not (contest_risks.must_choose(state, roll) or prospects.could_better(state, roll, ACTING))
    hit = outcomes.hit(roll)
    if hit > defending.endurance(state, who):
        return False
    if hit and orders.take_stress and (who in state.own.mobs or defending.by_stress(state, who, hit)):
        return True
    return not prospects.could_better(state, roll, OPPOSING)
