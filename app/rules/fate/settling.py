"""Carrying a roll forward whenever it waits on nobody."""

from app.rules.core.turns import TurnEnded
from app.rules.engine.event import Event
from app.rules.fate import contest_risks, harm, invoking, outcomes, points, side_rolls, teamwork
from app.rules.fate.roll import drop
from app.rules.fate.state import ACTING, FateGame, FateState, Roll, Stage, closing, open_roll
from app.rules.values import Id


class RollSettled(Event, type="fate.roll_settled"):
    def apply(self, state: FateState) -> FateState:
        roll = open_roll(state)
        if roll.cost_unasked and not roll.called:  # its call makes that offer
            return closing(state).with_own(last_roll=roll, cost_on_offer=True)
        return closing(state)


def waiting(state: FateState, roll: Roll | None = None) -> list[tuple[Id, str]]:
    roll = roll or state.own.roll
    if roll is None:
        return []
    if roll.stage is Stage.THROWN:
        return [(roller, "ready") for roller in invoking.unready(side_rolls.holding(state, roll))]
    if roll.stage is Stage.DECLARED and roll.target:
        return [(roll.target, "oppose")]
    return [(target, "harm")] if (target := harm.struck(roll)) else []


def settle(game: FateGame, roll: Roll | None = None) -> None:
    roll = roll or game.state.own.roll
    if roll is None or roll.held or _is_held_up(side_rolls.holding(game.state, roll), roll):
        return
    side_rolls.take_up(game, roll)
    if roll.stage is Stage.THROWN:
        outcomes.decide(game)
        contest_risks.take_the_risk(game, roll)
    harm.settle_what_needs_no_choice(game)
    side_rolls.take_up(game, roll)  # someone who is Taken Out leaves their other rolls too
    if not harm.struck(open_roll(game.state)):
        game.record(RollSettled())
        if game.state.running and not roll.part_of:
            game.record(TurnEnded(roll.initiator))
        pay_up(game)


def pay_up(game: FateGame) -> None:
    """Outside a conflict or a contest, what is owed is paid once no dice are left to invoke on."""
    own = game.state.own
    if not (game.state.running or own.running_contest or any(one.thrown for one in own.every_roll.values())):
        points.pay_what_is_owed(game)


def drop_out(game: FateGame, character: Id) -> None:
    """Someone has left the conflict. Dice that have already fallen stand."""
    for roll in game.state.own.open_rolls.values():
        yet_to_throw = [roll.target] if roll.fixed == ACTING else roll.rollers
        if roll.stage is Stage.DECLARED and character in yet_to_throw:
            drop(game, roll)
        elif roll.stage is Stage.DECLARED and character in roll.helpers:
            side_rolls.take_up(game, roll)
            teamwork.drop(game, character)


def _is_held_up(state: FateState, roll: Roll) -> bool:
    if roll.stage is Stage.THROWN:
        return bool(invoking.unready(state))
    return roll.stage is Stage.DECLARED or harm.needs_a_choice(state)
