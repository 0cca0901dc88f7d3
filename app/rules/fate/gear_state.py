"""A sheet's weapon and armor ratings, and its gear."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules.fate.limits import GEAR
from app.rules.values import Amount, Id, Name, Value, Words

GearName = Annotated[Name, Words("A piece of gear")]
Harm = Literal["physical", "mental", "any"]


class Gear(Value):
    id: Id
    name: GearName
    weapon: Amount = 0
    armor: Amount = 0
    harm: Harm = "physical"  # the kind that it counts for
    in_use: bool = True


class Rating(Value):
    """A weapon or an armor, as it counts in one attack."""

    amount: Amount = 0
    gear: GearName | None = None  # None: the sheet's own


class Arms(Value):
    weapon: Amount = 0  # the sheet's own two count for every kind of harm
    armor: Amount = 0
    gear: Annotated[tuple[Gear, ...], Field(max_length=GEAR)] = ()

    def best(self, rating: Literal["weapon", "armor"], harm: str | None) -> Rating:
        """Ratings never add up: the highest counts, of the sheet's own and the gear in use."""
        suited = (one for one in self.gear if one.in_use and one.harm in (harm, "any"))
        offered = (Rating(getattr(self, rating)), *(Rating(getattr(one, rating), one.name) for one in suited))
        return max(offered, key=lambda one: one.amount)


UNARMED = Arms()
NO_RATING = Rating()
