"""The settings that every ruleset has. A ruleset adds its own in a subclass.

The settings screen and the house-rules file are built from these fields. Each has a `title` and a
one-line `description`, and its type is annotated with a `Group` and, for a choice, `Labels`
or `Durations`.
"""

from enum import Enum
from functools import lru_cache
from typing import Annotated, Literal, Self, TypeVar, cast

from pydantic import Field

from app.rules import limits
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
    PACE = "Slow play"


class Labels:
    """What people call each option of a choice."""

    def __init__(self, **options: str) -> None:
        self.options = options


class Durations:
    """The numbers of seconds that the screen offers for a setting that takes any. 0 is off."""

    def __init__(self, *seconds: int) -> None:
        self.seconds = seconds


DEADLINE = "deadline_seconds"
_DEADLINES = Durations(
    *(60 * minutes for minutes in (0, 1, 2, 5, 15)),
    *(3600 * hours for hours in (1, 4, 12)),
    *(86_400 * days for days in (1, 2, 3, 7)),
)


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
    # Events that hold the other settings hold no numbers, so this is kept in `Table.deadlines`.
    deadline_seconds: Annotated[int, Group.PACE, _DEADLINES] = Field(
        0,
        ge=0,
        le=limits.DEADLINE_SECONDS,
        title="Deadline for a move",
        description="A reminder at half time, then the mildest move is made, such as a pass. "
        "The GM decides the rest.",
    )

    @classmethod
    def of(cls, state: State) -> Self:
        return _read(state.table, cls)


S = TypeVar("S", bound=Settings)


@memoized
def _read(table: Table, model: type[S]) -> S:
    deadline = DEADLINE, table.deadlines.seconds if table.deadlines else 0
    return cast(S, _validated(model, *table.settings.items(), deadline))


@lru_cache(maxsize=256)
def _validated(model: type[Settings], *given: tuple[str, object]) -> Settings:
    """The table changes with every ballot, and its settings seldom."""
    return model.model_validate(dict(given), extra="ignore")
