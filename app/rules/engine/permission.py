"""The checks that every command passes before its own: the seat's role, a pause, and `step`."""

from app.rules.core import pausing
from app.rules.engine.command import Command
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Forbidden
from app.rules.state import Role
from app.rules.values import Id


def run_if_permitted(game: Game, command: Command) -> Id | None:
    if game.actor.role not in command.roles:
        if game.actor.role is Role.SPECTATOR:
            raise Forbidden("spectator", "A spectator can only chat.")
        game.require_gm("do that")
    if game.state.table.paused and pausing.holds_up(game, command):
        raise AgainstRules("paused", "Play is paused.")
    if command.step is not None and command.step != game.state.step and not command.anytime:
        raise AgainstRules("stale", "Play has moved on, so nothing was done. Look again, then choose.")
    return command.run(game)
