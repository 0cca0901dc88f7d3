"""A conflict opens with its initiator's Turn, in Round 0."""

from typing import Literal

from pydantic import Field

from app.rules.core import turns
from app.rules.core.setup import LayOut, PrepareConflict, StartConflict
from app.rules.engine.event import Event
from app.rules.pilgrims.state import PilgrimsGame, PilgrimsState
from app.rules.refusal import AgainstRules
from app.rules.state import Setup
from app.rules.values import Id

ROUND = 0


class PledgesLapsed(Event, type="pilgrims.pledges_lapsed"):
    """Help pledged in a conflict ends with it."""

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return state.with_own(pledges=())


class ScarringReopened(Event, type="pilgrims.scarring_reopened"):
    """Whoever was given a Scar for the last conflict keeps it, and can be offered one for this."""

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return state.with_own(scarred=())


class WithInitiator(LayOut):
    initiator: Id = Field(description="Who takes the opening Turn.")

    def opening(self) -> str:
        return self.initiator


class Start(WithInitiator, StartConflict):
    """Start a conflict between two or more Parties, or one Party and a situation."""

    type: Literal["conflict.start"] = "conflict.start"


class Prepare(WithInitiator, PrepareConflict):
    """Lay out a conflict for later. Only the GM sees it."""

    type: Literal["conflict.prepare"] = "conflict.prepare"


def check(game: PilgrimsGame, setup: Setup) -> None:
    initiator = game.character(setup.opening)
    if not any(initiator.id in party.characters for party in setup.parties):
        raise AgainstRules(
            "not_in_conflict", f"The initiator, {initiator.name}, must be in one of the Parties."
        )


def begin(game: PilgrimsGame) -> None:
    if game.state.own.scarred:
        game.record(ScarringReopened())
    turns.begin_round(game, ROUND, [game.state.conflict.opening])
    turns.begin_next_turn(game)
