"""A contest as it stands. Its rolls are among `Own.side_rolls`."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from app.rules import limits
from app.rules.state import PartyName
from app.rules.values import CharacterId, Id, Number, Text, Value, memoized

Lane = Annotated[int, Field(ge=0, le=limits.IN_CONFLICT)]  # a side, by its place in `Contest.sides`


class Contender(Value):
    """One side. With no characters it is a situation, whose result is always its `difficulty`."""

    name: PartyName
    characters: tuple[CharacterId, ...]
    difficulty: Number | None = None  # None: it rolls against the other sides


class Effort(Value):
    """What a side rolled in an exchange that is over."""

    roller: Id
    skill: str
    dice: tuple[int, ...]
    total: int


class Contest(Value):
    id: Id
    objective: Text
    sides: tuple[Contender, ...]
    needed: int
    victories: tuple[int, ...]  # of each side
    exchange: int = 1
    risked: tuple[Id, ...] = ()  # who has tried for an advantage in this exchange
    forfeited: tuple[Id, ...] = ()  # who can neither roll nor help in it
    changes: int = 0  # how often any result has been changed since its dice fell
    efforts: tuple[Effort | None, ...] = ()  # of each side, in the last exchange
    scored: tuple[int, int] | None = None  # the side that won the last exchange, and what it marked
    twist: bool = False  # the GM is invited to add one
    ended_at: int | None = None  # a `seq`
    winner: int | None = None
    final_roll: Id | None = None  # `last_roll` as it ended. Its result is on show until another is thrown
    put_away: bool = False

    @property
    @memoized
    def lanes(self) -> Mapping[Id, int]:
        """Each character's side."""
        return {who: lane for lane, side in enumerate(self.sides) for who in side.characters}

    @property
    def is_direct(self) -> bool:
        """Whether the sides roll against one another, and not each against a difficulty."""
        return self.sides[0].difficulty is None

    def able(self, lane: int) -> list[Id]:
        return [who for who in self.sides[lane].characters if who not in self.forfeited]
