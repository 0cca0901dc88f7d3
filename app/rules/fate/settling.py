"""Carrying a roll forward whenever it waits on nobody."""

from app.rules.core.turns import TurnEnded
from app.rules.engine.event import Event
from app.rules.fate import harm, invoking, outcomes, points, teamwork
from app.rules.fate.roll import RollDropped
from app.rules.fate.state import ACTING, FateGame, FateState, Stage, open_roll
from app.rules.values import Id


class RollSettled(Event, type="fate.roll_settled"):
    def apply(self, state: FateState) -> FateState:
        roll = open_roll(state)
        unasked = roll.choice_on_offer == "cost" and not roll.sides[ACTING].ready
        return state.with_own(roll=None, cost_on_offer=unasked)


def waiting(state: FateState) -> list[tuple[Id, str]]:
    roll = state.own.roll
    if roll is None:
        return []
    if roll.stage is Stage.THROWN:
        return [(roller, "ready") for roller in invoking.unready(state)]
    if roll.stage is Stage.DECLARED and roll.target:
        return [(roll.target, "oppose")]
    return [(target, "harm")] if (target := harm.struck(roll)) else []


def settle(game: FateGame) -> None:
    roll = game.state.own.roll
    if roll is None or roll.stage is Stage.DECLARED:
        return
    if roll.stage is Stage.THROWN:
        if invoking.unready(game.state):
            return
        outcomes.decide(game)
    harm.settle_what_needs_no_choice(game)
    if not harm.struck(open_roll(game.state)):
        game.record(RollSettled())
        if game.state.running:
            game.record(TurnEnded(roll.initiator))
        else:
            points.pay_what_is_owed(game)


def drop_out(game: FateGame, character: Id) -> None:
    """Someone has left the conflict. Dice that have already fallen stand."""
    roll = game.state.own.roll
    if roll and roll.stage is Stage.DECLARED:
        if character in roll.rollers:
            game.record(RollDropped(cancelled=False))
        elif character in roll.helpers:
            teamwork.drop(game, character)
