"""Random encounters count Rounds. Only the GM hears of them."""

from typing import Literal

from pydantic import Field

from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import Invalid
from app.rules.state import EncounterCheck, State
from app.rules.values import Amount, Count


class EncounterCheckSet(Event, type="encounter.set"):
    check: EncounterCheck | None

    def apply(self, state: State) -> State:
        return state.with_conflict(encounter=self.check)


class EncounterChecked(Event, type="encounter.checked"):
    face: Count
    sides: Count
    encounter: bool


class SetEncounterCheck(Command):
    """Check for a random encounter at the end of every so many Rounds of this conflict."""

    roles = GM_ONLY
    deed = "the random check"

    type: Literal["encounter.set"] = "encounter.set"
    every: Amount = Field(description="0 stops the checks.")
    chance: Count = 1
    sides: Count = 6

    def run(self, game: Game) -> None:
        game.conflict()
        if self.chance > self.sides:
            raise Invalid(f"The chance can be at most {self.sides} in {self.sides}.")
        game.record(
            EncounterCheckSet(EncounterCheck(self.every, self.chance, self.sides) if self.every else None)
        )


def check_if_due(game: Game) -> None:
    conflict = game.state.conflict
    check = conflict.encounter
    if check and conflict.round % check.every == 0:
        face = game.dice.randint(1, check.sides)
        game.record(EncounterChecked(face, check.sides, encounter=face <= check.chance))
