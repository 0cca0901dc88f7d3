"""The settings that every ruleset has. A ruleset adds its own in a subclass."""

from typing import Self

from pydantic import Field

from app.rules.engine.command import Form
from app.rules.state import State


class Settings(Form):
    real_dice: bool = Field(False, description="A roller may type in the dice that they threw.")
    negotiators_vote: bool = Field(True, description="The two who negotiated have ballots too.")

    @classmethod
    def of(cls, state: State) -> Self:
        return cls.model_validate(state.table.settings, extra="ignore")
