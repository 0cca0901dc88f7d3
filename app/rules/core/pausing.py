"""A pause that anyone can call without giving a name. It is not play, so no undo lifts it."""

from typing import Literal

from app.rules.engine.command import ANYONE, GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.state import Role, State

_NO_MOVES = ("seat.", "character.", "characters.", "template.", "milestone.", "orders.")


class Paused(Event, type="pause.called", play=False):
    def apply(self, state: State) -> State:
        return state.with_table(paused=True)


class PauseLifted(Event, type="pause.lifted", play=False):
    def apply(self, state: State) -> State:
        return state.with_table(paused=False)


class CallPause(Command):
    """Pause play. Nothing records who asked, not even an `Idempotency-Key`. In a pause it does nothing."""

    roles = ANYONE
    anonymous = True

    type: Literal["pause.call"] = "pause.call"

    def run(self, game: Game) -> None:
        if not game.state.table.paused:
            game.record(Paused())


class LiftPause(Command):
    """Play on. It is the GM's, so that whoever called the pause need not show themselves to end it."""

    roles = GM_ONLY

    type: Literal["pause.lift"] = "pause.lift"

    def run(self, game: Game) -> None:
        if game.state.table.paused:
            game.record(PauseLifted())


def holds_up(game: Game, command: Command) -> bool:
    """Players' moves wait. Talk, seats and sheets go on, and the GM is free to change what needs changing."""
    is_a_move = Role.SPECTATOR not in command.roles and not command.type.startswith(_NO_MOVES)
    return is_a_move and not game.actor.is_gm
