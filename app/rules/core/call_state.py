"""A call: the GM asks characters for rolls. With a title and several tasks, it is a challenge."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from app.rules import limits
from app.rules.values import (
    CharacterId,
    FieldOf,
    Id,
    Keyword,
    Name,
    Number,
    OptionalText,
    Value,
    Words,
    memoized,
)

Title = Annotated[Name, Words("A challenge's title")]
Cost = Annotated[OptionalText, Words("A cost")]
Total = Annotated[int, Field(ge=-(10**9), le=10**9)]


class Task(Value):
    """While it is `secret`, its difficulty is kept here alone. No roll holds it, so none can give it away."""

    id: Id
    text: Annotated[OptionalText, Words("A called roll's task")]
    skill: Annotated[Name, Words("A skill", linked=True)] | None
    difficulty: Number
    secret: bool
    violent: bool


class Standing(Value):
    """What someone's dice come to."""

    dice: Annotated[tuple[Number, ...], Field(max_length=limits.LOOSE_DICE)]
    total: Total
    against: Total | None = None  # None, like `outcome`, to someone who does not know the difficulty
    outcome: Keyword | None = None
    at_a_cost: bool = False  # a failure that its roller turned into a success
    cost_on_offer: bool = False  # they may yet do so, since they were never asked
    cost: Cost = ""  # in the GM's words


class Status(StrEnum):
    OPEN = "open"
    SETTLED = "settled"
    DECLINED = "declined"
    EXCUSED = "excused"


class Answer(Value):
    """One character's part in one task."""

    id: Id  # which is also the id of its roll
    task: Id
    character: CharacterId
    status: Status = Status.OPEN
    result: Standing | None = None  # once it is settled


class Call(Value):
    id: Id
    title: Title | None
    tasks: tuple[Task, ...] = ()
    answers: tuple[Answer, ...] = ()
    ended_at: int | None = None  # the `seq` at which its results were told
    earlier_roll: Id | None = None  # the last that was not called for, when it was made or when it ended

    def task(self, task: Id) -> Task:
        return {one.id: one for one in self.tasks}[task]

    @property
    @memoized
    def open(self) -> Mapping[Id, Answer]:
        return {answer.id: answer for answer in self.answers if answer.status is Status.OPEN}

    def open_in(self, task: Id) -> list[Answer]:
        return [answer for answer in self.open.values() if answer.task == task]

    def with_task(self, task: Id, **changes: FieldOf[Task]) -> "Call":
        return self.but(tasks=tuple(one.but(**changes) if one.id == task else one for one in self.tasks))

    def with_answer(self, answer: Id, **changes: FieldOf[Answer]) -> "Call":
        return self.but(
            answers=tuple(one.but(**changes) if one.id == answer else one for one in self.answers)
        )
