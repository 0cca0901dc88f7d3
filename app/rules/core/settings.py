"""The settings that every ruleset has. A ruleset adds its own in a subclass."""

from typing import Self, TypeVar

from pydantic import Field

from app.rules.engine.command import Form
from app.rules.state import State, Table
from app.rules.values import memoized


class Settings(Form):
    real_dice: bool = Field(False, description="A roller may type in the dice that they threw.")
    negotiators_vote: bool = Field(True, description="The two who negotiated have ballots too.")

    @classmethod
    def of(cls, state: State) -> Self:
        return _read(state.table, cls)


S = TypeVar("S", bound=Settings)


@memoized
def _read(table: Table, model: type[S]) -> S:
    return model.model_validate(table.settings, extra="ignore")
