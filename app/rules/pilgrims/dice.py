"""The third part of a Roll: the dice, what they cost and what they mean."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from app.rules.core import ledger
from app.rules.core.turns import TurnOwed
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.pilgrims import roll
from app.rules.pilgrims.stamina import StaminaSpent
from app.rules.pilgrims.state import (
    WORST_GRADE,
    Aftermath,
    Cast,
    Dice,
    Habit,
    PilgrimsGame,
    PilgrimsSettings,
    PilgrimsState,
    Result,
    Roll,
    Side,
    Source,
    ThrownRoll,
    open_roll,
    storing,
    with_item,
)
from app.rules.refusal import AgainstRules
from app.rules.state import BANK
from app.rules.values import CharacterId, Id

TARGET = 7
SUCCESS = 10
MISHAP = 2


class DiceFell(Event, type="pilgrims.dice_fell"):
    result: Result
    aftermath: Aftermath

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        own, thrown = state.own, open_roll(state)
        if thrown.part_of:  # its call shows it, and it is nobody's habit
            return storing(state, thrown.but(aftermath=self.aftermath))
        return state.with_own(
            roll=thrown.but(aftermath=self.aftermath),
            last_roll=ThrownRoll(thrown, self.result, state.conflict.id if state.running else None),
            pledges=tuple(pledge for pledge in own.pledges if not thrown.side_of(pledge.helps)),
            acting_habits={**own.acting_habits, **_habits(thrown, thrown.sides[:1])},
            opposing_habits={**own.opposing_habits, **_habits(thrown, thrown.sides[1:])},
        )


class Emptied(Event, type="pilgrims.emptied"):
    character: CharacterId
    item: Id

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return with_item(state, self.character, self.item, empty=True)


class Ready(Command):
    """Say that the side is ready. The dice are thrown once every Party has answered and every roller is."""

    deed = "{} being ready"

    type: Literal["roll.ready"] = "roll.ready"
    character: Id
    dice: Dice | None = Field(None, description="The two dice as thrown, if the campaign allows real dice.")

    def run(self, game: PilgrimsGame) -> None:
        require_roller(game, self.character)
        require_real_dice(game.state, self.dice)
        game.record(roll.Readied(self.character, self.dice, game.actor.id))


class Unready(Command):
    """Take back "ready" before the dice are thrown."""

    deed = "{} taking back “ready”"

    type: Literal["roll.unready"] = "roll.unready"
    character: Id

    def run(self, game: PilgrimsGame) -> None:
        if not require_roller(game, self.character).ready:
            raise AgainstRules("not_ready", f"{game.state.name(self.character)} is not ready.")
        game.record(roll.Unreadied(self.character, outbid=False))


class Throw(Command):
    """Throw at once. Whoever has not answered stays out, which is not a refusal to oppose."""

    roles = GM_ONLY
    deed = "the throw"

    type: Literal["roll.throw"] = "roll.throw"

    def run(self, game: PilgrimsGame) -> None:
        opened = roll.building(game)
        if opened.attempt.contested and len(opened.sides) < 2:
            raise AgainstRules("one_side", "A Contested Roll needs two sides before it is thrown.")
        throw(game)


def outcome(total: int) -> Literal["success", "mixed", "failure"]:
    if total >= SUCCESS:
        return "success"
    return "mixed" if total >= TARGET else "failure"


def throw(game: PilgrimsGame) -> None:
    opened = open_roll(game.state)
    judge(game, tuple(cast(game, side) for side in opened.sides))
    pay_costs(game, opened)


def judge(game: PilgrimsGame, casts: tuple[Cast, ...]) -> None:
    opened = open_roll(game.state)
    result = _result(opened, casts)
    game.record(
        DiceFell(result, Aftermath(_harm(game.state, opened, result), _at_risk(game.state, opened, result)))
    )


def require_real_dice(state: PilgrimsState, dice: Dice | None) -> None:
    if dice and not PilgrimsSettings.of(state).real_dice:
        raise AgainstRules("no_real_dice", "This campaign does not allow real dice.")


def cast(game: PilgrimsGame, side: Side) -> Cast:
    dice = side.real_dice or (game.dice.randint(1, 6), game.dice.randint(1, 6))
    return Cast(dice, sum(dice) + side.modifier, real=side.real_dice is not None)


def _result(opened: Roll, casts: tuple[Cast, ...]) -> Result:
    totals = [cast.total for cast in casts]
    if not opened.attempt.contested:
        winner = opened.initiator if totals[0] >= TARGET else None
        return Result(casts, winner, outcome(totals[0]), abs(totals[0] - TARGET))
    best, runner_up = sorted(totals, reverse=True)[:2]
    winner = opened.sides[totals.index(best)].roller if best > runner_up else None
    return Result(casts, winner, None, best - runner_up)


def _harm(state: PilgrimsState, opened: Roll, result: Result) -> dict[Id, int]:
    contested = opened.attempt.contested
    if not opened.attempt.violent or (contested and result.winner is None):
        return {}
    best = max(cast.total for cast in result.casts) if contested else TARGET
    shared = PilgrimsSettings.of(state).harm == "shared"
    harm: dict[Id, int] = {}
    for side, cast in zip(opened.sides, result.casts, strict=True):
        margin = best - cast.total
        harm |= _dealt_out(margin, side.characters) if shared else dict.fromkeys(side.characters, margin)
    return {loser: amount for loser, amount in harm.items() if amount > 0}


def _dealt_out(harm: int, losers: Sequence[Id]) -> dict[Id, int]:
    """Share the harm out a point at a time, starting with the roller."""
    share, extra = divmod(harm, len(losers))
    return {loser: share + (place < extra) for place, loser in enumerate(losers)}


def _at_risk(state: PilgrimsState, opened: Roll, result: Result) -> tuple[Id, ...]:
    if opened.attempt.contested or result.casts[0].total > MISHAP:
        return ()
    used = (state.own.sheets[given.character].item(given.drawn_from) for given in opened.justifications)
    return tuple(item.id for item in used if item and item.grade > WORST_GRADE)


def pay_costs(game: PilgrimsGame, opened: Roll) -> None:
    game.record(StaminaSpent({payer: opened.promised_stamina(payer) for payer in opened.participants}))
    for given in opened.justifications:
        item = game.state.own.sheets[given.character].item(given.drawn_from)
        if item and item.ammunition:
            game.record(Emptied(given.character, item.id))
        elif given.source is Source.FATE_POINT:
            ledger.pay(game, given.character, BANK, f"drawing on {given.label}")
        elif given.source is Source.HELP and game.state.running:
            game.record(TurnOwed(given.character))


def _habits(thrown: Roll, sides: Sequence[Side]) -> Mapping[Id, Habit]:
    def used(side: Side, who: Id) -> Habit:
        own = (
            j for j in side.justifications if j.character == who and j.source in (Source.TRAIT, Source.ITEM)
        )
        return Habit(side.stakes, thrown.attempt, tuple(own))

    return {who: used(side, who) for side in sides for who in side.characters}


def require_roller(game: PilgrimsGame, character: Id) -> Side:
    game.controlled(character)
    side = roll.require_side(game, character)
    if side.roller != character:
        raise AgainstRules("not_roller", f"{game.state.name(side.roller)} is this side's roller.")
    return side
