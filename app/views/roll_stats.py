"""The archive's part of the seam: what it keeps of a ruleset's rolls."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import ClassVar

import icepool

from app.rules.engine.event import Event
from app.rules.state import State
from app.rules.values import Id, Value


class Clash(Value):
    """A roll's result in one sentence that anyone may read."""

    text: str
    margin: int  # how decisive it was; a recap keeps the widest
    rollers: tuple[Id, ...]


class RollStats(ABC):
    level_name: ClassVar[str]  # what `RulesetViews.level` measures
    dice_name: ClassVar[str]
    spread: ClassVar[Mapping[int, Fraction]]  # the chance of each sum of the dice, lowest first
    harm_events: ClassVar[tuple[str, ...]] = ()  # the types that come first in "Since you left"

    @abstractmethod
    def clash(self, event: Event, before: State) -> Clash | None:
        """The result, if this event decides a roll."""

    @abstractmethod
    def throws(self, event: Event, before: State) -> Iterable[tuple[Id, int]]:
        """Each character whose dice fall in this event, with their sum."""

    def concerns(self, event: Event, before: State) -> Iterable[Id]:
        """Whom an event befalls, if it does not name them as its `character`, `by` or `to`."""
        return ()


def spread_of(dice: icepool.Die) -> dict[int, Fraction]:
    return {total: dice.probability(total) for total in dice}
