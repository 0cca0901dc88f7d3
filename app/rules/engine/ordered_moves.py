"""After a command, standing orders answer whatever they can, in the same entry of the log."""

from app.rules.core.orders import HoldOrders, SetOrders
from app.rules.core.pausing import LiftPause
from app.rules.engine import automatic
from app.rules.engine.activities import ACTIVITIES
from app.rules.engine.command import Command
from app.rules.engine.game import Game


def follow_orders(game: Game, command: Command) -> None:
    """An undo can bring back a question that an order would answer. Neither it nor talk sets that off."""
    table, rules = game.state.table, game.ruleset.orders
    if not (table.orders and rules) or table.paused or table.orders_held or not command.carries_on:
        return
    moved = isinstance(command, SetOrders | HoldOrders | LiftPause) or any(one.is_play for one in game.events)
    while moved and not game.state.play.concession:
        moved = False
        for character, move in rules.moves(game):
            moved |= automatic.play(game, game.state.controller(character), move, "orders")
        for activity in ACTIVITIES if moved else ():
            activity.carry_on(game)
