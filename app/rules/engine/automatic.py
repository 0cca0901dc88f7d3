"""A move that is made for someone, inside another command: by a standing order, or when time runs out."""

from typing import Literal

from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.engine.permission import run_if_permitted
from app.rules.refusal import Refusal
from app.rules.state import Seat
from app.rules.values import CharacterId

Reason = Literal["orders", "deadline"]


class MovedAutomatically(Event, type="move.automatic", play=False):
    """Comes just before the events of the move."""

    character: CharacterId | None
    reason: Reason


def play(game: Game, seat: Seat, command: Command, reason: Reason) -> bool:
    """Give a command as this seat would. If it is refused or changes nothing, nothing is recorded."""
    trial = Game(game.state, game.ruleset, seat, game.dice)
    trial.record(MovedAutomatically(getattr(command, "character", None), reason))
    try:
        run_if_permitted(trial, command)
    except Refusal:
        return False
    if len(trial.events) == 1:
        return False
    for event in trial.events:
        game.record(event)
    return True
