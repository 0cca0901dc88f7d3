"""The values that lasting harm adds to play: when it heals, conditions, and extreme consequences."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from app.rules.fate.limits import CONDITION_BOXES, CONDITION_SHIFTS
from app.rules.values import Id, Name, Value, Words

Severity = Literal["mild", "moderate", "severe"]
Kind = Literal["physical", "mental"]
ConditionBoxes = Annotated[int, Field(ge=1, le=CONDITION_BOXES)]
BoxShifts = Annotated[int, Field(ge=1, le=CONDITION_SHIFTS)]


class Due(StrEnum):
    """When a consequence clears. A milestone here is any but a minor one, since those end a scenario."""

    THIS_SCENE = "this_scene"
    NEXT_SCENE = "next_scene"
    THIS_SESSION = "this_session"
    NEXT_SESSION = "next_session"
    MILESTONE = "milestone"
    SECOND_MILESTONE = "second_milestone"
    LATER_MILESTONE = "later_milestone"  # the first once another game session has started
    NEVER = "never"  # the GM has stopped its clock


class Recovery(Value):
    due: Due
    by_setting: bool = False  # it runs only while healing comes due by itself


class Condition(Value):
    name: Annotated[Name, Words("A condition", linked=True)]
    severity: Severity
    absorbs: BoxShifts  # with each box
    boxes: ConditionBoxes = 1
    kind: Kind | None = None  # a slot that is kept for this kind of harm adds boxes to it


class Extreme(Value):
    """A character's latest extreme consequence."""

    spent: bool = True  # until a major milestone
    aspect: Id | None = None  # None if the GM only marked it as spent
    replaced: str = ""  # the name of the aspect that it took the place of
