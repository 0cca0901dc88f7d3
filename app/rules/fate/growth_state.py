"""What a character has earned at milestones, what they have yet to choose, and how a sheet has changed."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.fate.skill_state import SkillName
from app.rules.values import Amount, Id, Name, Number, OptionalText, Value, Words

MilestoneKind = Literal["minor", "significant", "major"]


class Option(StrEnum):
    """Something that a milestone lets a character do once."""

    CHANGE = "change"  # swap two skills, rename an aspect, or change or add a stunt
    HIGH_CONCEPT = "high_concept"
    STUNT = "stunt"  # bought with the refresh that the milestone brought


class Milestone(Value):
    id: Id
    kind: MilestoneKind
    options: Annotated[tuple[Option, ...], Field(max_length=len(Option))]  # those not yet used


class Growth(Value):
    skill_points: Amount = 0  # saved
    skill_points_spent: Amount = 0
    refresh_earned: Amount = 0
    cap_raised: Amount = 0  # steps above the book's skill cap


class Rerated(Value):
    skill: SkillName
    was: Number
    now: Number


class Wording(Value):
    """An aspect or a stunt as it is written."""

    name: Annotated[Name, Words("An aspect or a stunt")]
    text: Annotated[OptionalText, Words("A stunt's text")] = ""
    bonus: Number = 0


class Reworded(Value):
    id: Id
    was: Wording | None  # None: it is new
    now: Wording | None  # None: it is gone


_MOST = Field(max_length=2 * limits.ON_SHEET)  # a whole sheet removed, and another written


class Changes(Value):
    """How the parts of a sheet that the books tie to milestones have changed."""

    skills: Annotated[tuple[Rerated, ...], _MOST] = ()
    aspects: Annotated[tuple[Reworded, ...], _MOST] = ()
    stunts: Annotated[tuple[Reworded, ...], _MOST] = ()
    refresh: tuple[Amount, Amount] | None = None  # as it was, and as it is

    def __bool__(self) -> bool:
        return bool(self.skills or self.aspects or self.stunts or self.refresh)
