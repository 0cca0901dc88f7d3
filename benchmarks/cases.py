"""The tables that bots play at: a ruleset's example with five players, grown to some size."""

from collections.abc import Callable
from dataclasses import dataclass

from app.rules import limits
from app.rules.fate.limits import IN_SCENE
from app.rules.state import State
from benchmarks.script import Fields

Do = Callable[..., str]  # gives a command as the GM, and returns the id of what it made


@dataclass(frozen=True)
class Case:
    title: str
    characters: int = 0  # in the campaign, at least
    in_conflict: int = 0  # at least
    conflicts: bool = True
    aspects: int = 0  # added to the scene, in a ruleset that has one
    rows: int = 0  # on the first player's sheet


CASES = {
    "usual": Case("a usual table"),
    "crowd": Case("2,000 characters, 200 in the conflict", limits.CHARACTERS, limits.IN_CONFLICT),
    "bench": Case("2,000 characters, no conflict", limits.CHARACTERS, conflicts=False),
    "aspects": Case("400 scene aspects", aspects=400),
    "rows": Case("500 rows on a sheet", rows=limits.ON_SHEET),
    "limits": Case(
        "a table at the limits", limits.CHARACTERS, limits.IN_CONFLICT, True, IN_SCENE, limits.ON_SHEET
    ),
}


def sheet(ruleset: str, rows: int) -> Fields:
    """So many rows, of each kind that the ruleset has."""
    if ruleset == "fate":
        third = rows // 3
        skills = ["Fight", "Athletics", *(f"Craft {n}" for n in range(rows))][: rows - 2 * third]
        return {
            "aspects": [f"Sworn to oath {n}" for n in range(third)],
            "skills": {name: 3 - n % 3 for n, name in enumerate(skills)},
            "stunts": [{"name": f"Trick {n}", "text": "+2 when it fits.", "bonus": 2} for n in range(third)],
        }
    return {
        "traits": [{"name": f"Knack {n}", "grade": 1} for n in range(rows // 2)],
        "items": [{"name": f"Tool {n}", "grade": 1} for n in range(rows - rows // 2)],
    }


def grow(case: Case, do: Do, now: Callable[[], State]) -> None:
    ruleset, conflict = now().table.ruleset, now().conflict
    foe = [one for one in conflict.members if now().owner(one).is_gm][-1]
    if case.rows:
        hero = next(one for one in conflict.members if not now().owner(one).is_gm)
        do("character.update", character=hero, **sheet(ruleset, case.rows))
    if ruleset == "fate" and case.aspects:
        for number in range(len(now().own.scene.aspects), case.aspects):
            do("aspect.add", name=f"Loose plank {number}")
    known = set(now().play.characters)
    while (missing := case.characters - len(now().play.characters)) > 0:
        do("character.copy", character=foe, count=min(missing, limits.IN_CONFLICT))
    copies = (one for one in now().play.characters if one not in known)
    for number in range(len(conflict.present), case.in_conflict):
        do("conflict.add", character=next(copies), party=conflict.parties[number % 2])
    if not case.conflicts:
        do("conflict.end")
