"""Carrying a Roll forward whenever it waits on nobody."""

from app.rules.core import ending
from app.rules.core.turns import TurnEnded
from app.rules.engine.event import Event
from app.rules.pilgrims import aftermath, allies, dice, roll
from app.rules.pilgrims.dropping_out import drop_broken_promises
from app.rules.pilgrims.state import PilgrimsGame, PilgrimsState, Roll, open_roll
from app.rules.values import Id


class Unopposed(Event, type="pilgrims.unopposed"):
    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return state.with_own(roll=None)


def waiting(state: PilgrimsState) -> list[tuple[Id, str]]:
    opened = state.own.roll
    if opened is None:
        return []
    if opened.aftermath:
        return after_the_dice(state)
    unready = [(side.roller, "ready") for side in opened.sides if not side.ready]
    opposing = [(opponent, "oppose") for opponent in roll.asked(state)]
    return [*opposing, *unready, *allies.awaited(state).items()]


def after_the_dice(state: PilgrimsState) -> list[tuple[Id, str]]:
    picking = [(open_roll(state).initiator, "degrade")] if aftermath.items_at_risk(state) else []
    return [(loser, "harm") for loser in aftermath.unsettled(state).harm] + picking


def settle(game: PilgrimsGame) -> None:
    if _being_built(game.state):
        drop_broken_promises(game)
    if (opened := _being_built(game.state)) and not roll.unanswered(game.state):
        if opened.attempt.contested and len(opened.sides) == 1:
            _go_unopposed(game, opened)
        elif all(side.ready for side in opened.sides) and not allies.awaited(game.state):
            dice.throw(game)
    if game.state.own.roll and game.state.own.roll.aftermath:
        aftermath.settle_what_needs_no_choice(game)
        if not waiting(game.state):
            _close(game)


def _being_built(state: PilgrimsState) -> Roll | None:
    opened = state.own.roll
    return opened if opened and not opened.aftermath else None


def _go_unopposed(game: PilgrimsGame, opened: Roll) -> None:
    if opened.rivals and opened.declined:
        game.record(Unopposed())
    elif not opened.rivals and roll.able_opponents(game.state, opened.initiator):
        game.record(Unopposed())
        ending.end(game, opened.sides[0].party, "nobody_will_oppose")
    else:
        game.record(roll.RollDropped(cancelled=False))


def _close(game: PilgrimsGame) -> None:
    initiator = open_roll(game.state).initiator
    game.record(aftermath.RollSettled())
    if game.state.running:
        game.record(TurnEnded(initiator))
