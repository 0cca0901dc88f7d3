"""The settings that every ruleset has. A ruleset adds its own in a subclass.

The settings screen and the house-rules file are built from these fields. Each has a `title` and a
one-line `description`, and its type is annotated with a `Group` and, for a choice, `Labels`.
"""

from enum import Enum
from functools import lru_cache
from typing import Annotated, Literal, Self, TypeVar, cast

from pydantic import Field

from app.rules.core.negotiation import Threshold
from app.rules.engine.command import Form
from app.rules.state import State, Table
from app.rules.values import memoized


class Group(Enum):
    """The headings of the settings screen, in order."""

    GAME = "The game"
    CHARACTERS = "Characters"
    ROLLS = "Rolls"
    HARM = "Harm"
    CONCESSIONS = "Concessions"


class Labels:
    """What people call each option of a choice."""

    def __init__(self, **options: str) -> None:
        self.options = options


class Settings(Form):
    real_dice: Annotated[bool, Group.ROLLS] = Field(
        False, title="Real dice", description="A roller may type in the dice that they threw."
    )
    negotiators_vote: Annotated[bool, Group.CONCESSIONS] = Field(
        True, title="Negotiators vote", description="The two who negotiated have ballots too."
    )
    fair_needs: Annotated[Threshold, Group.CONCESSIONS, Labels(majority="A majority")] = Field(
        "majority",
        title="To find an offer fair",
        description="How many of those who vote must call it fair. Abstentions are not counted.",
    )
    ballots: Annotated[Literal["named", "anonymous"], Group.CONCESSIONS] = Field(
        "named",
        title="Ballots",
        description="A closed vote shows who said what, or only a tally, even to the GM.",
    )

    @classmethod
    def of(cls, state: State) -> Self:
        return _read(state.table, cls)


S = TypeVar("S", bound=Settings)


@memoized
def _read(table: Table, model: type[S]) -> S:
    return cast(S, _validated(model, *table.settings.items()))


@lru_cache(maxsize=256)
def _validated(model: type[Settings], *given: tuple[str, object]) -> Settings:
    """The table changes with every ballot, and its settings seldom."""
    return model.model_validate(dict(given), extra="ignore")
