"""What a campaign calls the books' skills, and what each skill does in a conflict."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from app.rules import limits
from app.rules.fate.limits import IN_ROLE
from app.rules.values import Keyword, Name, Value, Words

A_SKILL = Words("A skill", linked=True)

SkillName = Annotated[Name, A_SKILL]
RoleName = Literal[
    "physical_order", "mental_order", "physical_attack", "mental_attack", "physical_defense", "mental_defense"
]


class OwnName(Value):
    book: Keyword
    skill: SkillName


class SkillRole(Value):
    role: RoleName
    skills: Annotated[tuple[SkillName, ...], Field(max_length=IN_ROLE)]


SkillRoles = Annotated[tuple[SkillRole, ...], Field(max_length=len(get_args(RoleName)))]


class SkillRules(Value):
    """Only what differs from the preset. The skill that adds stress boxes is kept by its track."""

    names: Annotated[tuple[OwnName, ...], Field(max_length=limits.ON_SHEET)] = ()
    roles: SkillRoles = ()

    def called(self, book: str) -> str:
        return next((one.skill for one in self.names if one.book == book), book)


AS_THE_BOOK = SkillRules()
