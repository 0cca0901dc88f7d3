"""Ratings, gear and the ties of stunts, on a sheet."""

from collections.abc import Mapping, Sequence

from app.rules.fate import gear, stunts
from app.rules.fate.gear_state import Arms
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateSettings, FateState, Sheet, StuntTie, conflict_kind
from app.rules.values import Id, Value, match_key
from app.views.caches import cached
from app.views.fate.gear_words import either, rated, when, worth
from app.views.part import Part


class GearRow(Value):
    id: Id
    name: str
    worth: str
    in_use: bool


class GearList(Part):
    template = "fate/_gear.html"

    character: Id
    own: str
    gear: tuple[GearRow, ...]
    counted: bool  # the campaign has ratings switched on
    editable: bool


def on_sheet(state: FateState, who: Id, editable: bool) -> GearList | None:
    arms = state.own.arms.get(who)
    return _gear_list(who, arms, FateSettings.of(state).weapon_ratings, editable) if arms else None


def tie_notes(state: FateState, who: Id) -> tuple[tuple[Id, str], ...]:
    """When each tied stunt counts, by its id."""
    ties = state.own.stunt_ties.get(who)
    return _tie_notes(ties, state.own.sheets[who], in_force(state).skills) if ties else ()


def keys(state: FateState, who: Id) -> dict[str, object]:
    """`ratings` are those that an attack would count now."""
    arms, counting, harm = gear.arms_of(state, who), gear.counting(state, who), conflict_kind(state)
    ratings = {"weapon": counting.best("weapon", harm).amount, "armor": counting.best("armor", harm).amount}
    return {"weapon": arms.weapon, "armor": arms.armor, "gear": arms.gear, "ratings": ratings}


def editor_fields(state: FateState, who: Id | None) -> dict[str, object]:
    arms = gear.arms_of(state, who or "")
    offered = FateSettings.of(state).weapon_ratings
    return vars(arms) | {"gear": [vars(one) for one in arms.gear], "weapon_ratings": offered}


def with_ties(state: FateState, who: Id, rows: Sequence[Mapping[str, object]]) -> list[dict[str, object]]:
    """A row for each of the sheet's stunts, with its `skills` and `actions` added."""
    ties = stunts.ties_of(state, who)
    held = (ties.get(stunt.id) or StuntTie(stunt.id) for stunt in state.own.sheets[who].stunts)
    return [
        {**row, "skills": tie.skills, "actions": tie.actions} for row, tie in zip(rows, held, strict=True)
    ]


@cached
def _gear_list(who: Id, arms: Arms, counted: bool, editable: bool) -> GearList:
    rows = tuple(GearRow(one.id, one.name, worth(one), one.in_use) for one in arms.gear)
    return GearList(who, rated(arms.weapon, arms.armor), rows, counted, editable)


@cached
def _tie_notes(ties: Sequence[StuntTie], sheet: Sheet, listed: Sequence[str]) -> tuple[tuple[Id, str], ...]:
    known = set(map(match_key, (*listed, *(skill.name for skill in sheet.skills))))
    idle = {stunt.id for stunt in sheet.stunts if not stunt.bonus}

    def note(tie: StuntTie) -> str:
        if tie.stunt in idle:
            return f"With a bonus, it would be ticked {when(tie)}."
        strange = [skill for skill in tie.skills if match_key(skill) not in known]
        return f"Ticked {when(tie)}." + (f" No skill here is called {either(strange)}." if strange else "")

    return tuple((tie.stunt, note(tie)) for tie in ties)
