"""Rolls that are open side by side, which are those that the GM calls for.

`Own.roll` is the one Roll that someone declared unasked. Any others are in `Own.side_rolls`.
Every event of a Roll acts on the Roll *in hand*, which `open_roll` gives. Between commands that is
`Own.roll`, so a rule for another runs inside `taking_up`, and code that only reads uses `holding`.
"""

from contextlib import AbstractContextManager, nullcontext

from pydantic import Field

from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.pilgrims.state import PilgrimsGame, PilgrimsState, Roll
from app.rules.refusal import AgainstRules
from app.rules.values import Id


class RollTakenUp(Event, type="pilgrims.roll_taken_up"):
    roll: Id | None  # None: `Own.roll`

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return holding(state, self.roll)


class InRoll(Command):
    """A move in a Roll that is open."""

    roll: Id | None = Field(None, description="Which, if several are open and the character does not tell.")

    def run(self, game: PilgrimsGame) -> Id | None:
        rolls = game.state.own.every_roll
        if self.roll and self.roll not in rolls:
            raise AgainstRules("no_roll", "That Roll is no longer open.")
        meant = rolls[self.roll] if self.roll else next(filter(self.fits, rolls.values()), None)
        with taking_up(game, meant.id if meant and meant.part_of else None):
            return self.act(game)

    def fits(self, roll: Roll) -> bool:
        """Whether a command that names no Roll could mean this one."""
        raise NotImplementedError

    def act(self, game: PilgrimsGame) -> Id | None:
        raise NotImplementedError


def holding(state: PilgrimsState, side_roll: Id | None) -> PilgrimsState:
    return state.with_own(in_hand=side_roll)


def taking_up(game: PilgrimsGame, side_roll: Id | None) -> AbstractContextManager[None]:
    was = game.state.own.in_hand
    return nullcontext() if was == side_roll else game.between(RollTakenUp(side_roll), RollTakenUp(was))
