"""Ratings, gear and the ties of stunts, in the books' words."""

from collections.abc import Sequence

from app.rules.fate.gear_state import Gear, Rating
from app.rules.fate.state import Roll, StuntTie
from app.views.words import counted, listed

DOING = {"overcome": "overcome", "advantage": "create an advantage", "attack": "attack", "defend": "defend"}


def rated(weapon: int, armor: int) -> str:
    """ "Weapon:2, Armor:1", without either that is 0."""
    return ", ".join(
        f"{title}:{amount}" for title, amount in (("Weapon", weapon), ("Armor", armor)) if amount
    )


def named(title: str, rating: Rating) -> str:
    return f"{title}:{rating.amount}" + (f" ({rating.gear})" if rating.gear else "")


def worth(gear: Gear) -> str:
    ratings = rated(gear.weapon, gear.armor)
    return f"{ratings}, {gear.harm} harm" if ratings and gear.harm != "physical" else ratings


def described(gear: Gear) -> str:
    return f"{gear.name} ({ratings})" if (ratings := worth(gear)) else gear.name


def sums(roll: Roll) -> str:
    """How ratings change the size of a hit: " (1 shift + Weapon:2 − Armor:1)". Empty if there are none."""
    if not (roll.weapon.amount or roll.armor.amount):
        return ""
    terms = [
        counted(roll.shifts, "shift"),
        f"+ Weapon:{roll.weapon.amount}" if roll.weapon.amount else "",
        f"− Armor:{roll.armor.amount}" if roll.armor.amount else "",
        "− 1 traded" if roll.choice == "boost" else "",
    ]
    return f" ({' '.join(filter(None, terms))})"


def when(tie: StuntTie) -> str:
    """ "to attack or defend with Fight"."""
    doing = f"to {either([DOING[action] for action in tie.actions])}" if tie.actions else ""
    return " ".join(filter(None, [doing, f"with {either(tie.skills)}" if tie.skills else ""]))


def either(words: Sequence[str]) -> str:
    return listed(words, last="or")
