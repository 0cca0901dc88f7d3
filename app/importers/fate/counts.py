"""Cells that hold a few named numbers: a mob, and what a character has earned at milestones."""

import re
from collections.abc import Mapping
from typing import Any

from app.importers import cells
from app.importers.cells import SIGN, Unreadable, Warn
from app.importers.columns import NONE
from app.rules.engine import problems
from app.rules.fate.growth_state import Growth
from app.rules.fate.milestones import GrowthForm
from app.rules.fate.mobs import MobForm
from app.rules.fate.state import MemberBoxes, Mob
from app.rules.state import State

MOB_HINT = "4 members; 2 boxes; 1 ticked"
GROWTH_HINT = "2 skill points; 1 spent; 1 refresh earned; 1 cap raised"

# A number with no words is the first of each.
_MOB = {"count": "members?|count", "boxes": "(stress )?box(es)?( each)?", "stress": "ticked|stress"}
_GROWTH = {
    "skill_points": "(saved )?(skill )?points?( saved)?|saved",
    "skill_points_spent": "((skill )?points? )?spent",
    "refresh_earned": "refresh( earned)?",
    "cap_raised": "(skill )?cap( raised)?",
}


class MobCell(MobForm):
    stress: MemberBoxes | None = None


def mob(text: str, state: State, warn: Warn) -> MobCell:
    if text.lower() in ("0", "no", NONE):
        return MobCell()
    found = _numbers(text, _MOB, MOB_HINT)
    if found.get("count", 0) < 1:
        raise Unreadable(f"Say how many are in the mob, or leave the cell empty: {MOB_HINT}.")
    with cells.errors_about(text):
        return problems.read(MobCell, found)


def with_mob_stress(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """A command has a mob's stress beside the mob."""
    return {**fields, "mob_stress": fields["mob"].stress} if "mob" in fields else fields


def growth(text: str, state: State, warn: Warn) -> GrowthForm:
    with cells.errors_about(text):
        return problems.read(GrowthForm, _numbers(text, _GROWTH, GROWTH_HINT))


def written_mob(held: Mob) -> str:
    """One that has been wiped out comes back as a copy of it would, with one member."""
    return _written({"members": max(1, held.count), "boxes": held.boxes, "ticked": held.stress})


def written_growth(earned: Growth) -> str:
    return _written(
        {
            "skill points": earned.skill_points,
            "spent": earned.skill_points_spent,
            "refresh earned": earned.refresh_earned,
            "cap raised": earned.cap_raised,
        }
    )


def _written(numbers: Mapping[str, int]) -> str:
    return "; ".join(f"{number} {words}" for words, number in numbers.items() if number)


def _numbers(text: str, words: Mapping[str, str], hint: str) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for entry in cells.split(re.sub(r"[()]|,(?!\d+$)", ";", text)):
        line = cells.one_line(entry)
        said = re.sub(rf"{SIGN} ?\d\S*|\d\S*|[:=]", " ", line)
        number, said = re.sub(r"[^\W\d]+|[:=]", " ", line).strip(), " ".join(said.lower().split())
        field = next((one for one in words if not said or re.fullmatch(words[one], said)), None)
        if field is None or field in numbers or not number:
            raise Unreadable(f"Write it like this: {hint}.", entry)
        with cells.errors_about(entry):
            numbers[field] = cells.number(number)
    return numbers
