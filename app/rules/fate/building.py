"""What each book lets a player's character have. Nothing here refuses: the views word it as advice."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from app.rules.fate.growth_state import Growth
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateSettings, FateState
from app.rules.values import Id, Value

ASPECTS = 5
FREE_STUNTS = 3
REFRESH = 3
LEAST_REFRESH = 1

PYRAMID = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)


class Allowance(Value):
    """What milestones have added to what a new character may have, whether it is spent yet or not."""

    skill_points: int = 0
    cap: int = 0  # steps above the book's
    refresh: int = 0


class Build(Value):
    """How a book rates a character's skills."""

    spread: tuple[int, ...]  # a new character's ratings above Mediocre, the best first
    cap: int
    columns: bool = True  # no rung may hold more skills than the one below it
    any_columns: bool = False  # a new character may spend the spread's points in another shape
    cap_lasts: bool = True  # else it binds a new character only

    def points(self, allowance: Allowance) -> int:
        return sum(self.spread) + allowance.skill_points

    def highest(self, allowance: Allowance) -> int | None:
        return self.cap + allowance.cap if self.cap_lasts or not allowance.skill_points else None

    def steps_beyond(self, ratings: Iterable[int]) -> int:
        """How many raises it takes to reach these ratings from the spread."""
        pairs = zip_longest(sorted(ratings, reverse=True), self.spread, fillvalue=0)
        return sum(max(0, rating - start) for rating, start in pairs)

    def empty_slots(self, ratings: Iterable[int]) -> Counter[int]:
        return Counter(self.spread) - Counter(ratings)

    def fits(self, ratings: Iterable[int]) -> bool:
        """Whether each rating above Mediocre has a slot of the spread to itself."""
        return Counter(rating for rating in ratings if rating > 0) <= Counter(self.spread)


BUILDS: Mapping[str, Build] = {
    "core": Build(PYRAMID, cap=4, any_columns=True),  # "For Veterans: Why the Pyramid?"
    "condensed": Build(PYRAMID, cap=4, cap_lasts=False),
    "accelerated": Build((3, 2, 2, 1, 1), cap=5, columns=False),
}


def build_of(state: FateState) -> Build:
    """A campaign with too few skills for its book's spread goes without the lowest slots."""
    build = BUILDS[FateSettings.of(state).preset]
    return build.updated(spread=build.spread[: len(in_force(state).skills)])


def allowance_of(state: FateState, character: Id) -> Allowance:
    earned = state.own.growth.get(character, Growth())
    return Allowance(
        earned.skill_points + earned.skill_points_spent, earned.cap_raised, earned.refresh_earned
    )


def unsupported(ratings: Sequence[int]) -> list[int]:
    """The rungs that hold more skills than the one below, the highest first."""
    count = Counter(ratings)
    return [rung for rung in sorted(count, reverse=True) if rung > 1 and count[rung] > count[rung - 1]]


def overhang(ratings: Sequence[int]) -> int:
    """How many skills have none below them in their column."""
    count = Counter(ratings)
    return sum(count[rung] - count[rung - 1] for rung in unsupported(ratings))


def refresh_left(stunts: int, allowance: Allowance) -> int:
    """After paying for so many stunts. Below `LEAST_REFRESH`, they are too many."""
    return REFRESH + allowance.refresh - max(0, stunts - FREE_STUNTS)
