"""Making a Fate character step by step, and Fate's templates."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from app.rules import limits
from app.rules.engine import problems
from app.rules.engine.command import Form
from app.rules.fate import building, stress
from app.rules.fate.building import FREE_STUNTS, LEAST_REFRESH, Allowance
from app.rules.fate.nameless import has_approaches
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateSettings, FateState, Own
from app.rules.state import Character
from app.rules.values import Id, Name, Number, Value, without
from app.views.fate.ladder import rated
from app.views.making import Fields, MakingViews
from app.views.part import Part
from app.views.viewer import Viewer
from app.views.words import counted, listed, signed

_CONCEPT = ("High concept", "Who they are, in a phrase")
_TROUBLE = ("Trouble", "What keeps complicating their life")
_ANYTHING = "Anything else that matters"
# Each aspect's label and hint.
_ASPECTS = {
    "core": (
        *(_CONCEPT, _TROUBLE),
        ("First adventure", "What their first story made of them"),
        ("Crossing paths", "Their part in a companion's story"),
        ("Crossing paths again", "Their part in another's"),
    ),
    "condensed": (
        *(_CONCEPT, _TROUBLE),
        ("Relationship", "A tie to another player's character"),
        ("Fourth aspect", _ANYTHING),
        ("Fifth aspect", _ANYTHING),
    ),
    "accelerated": (
        *(_CONCEPT, _TROUBLE),
        ("Another aspect", _ANYTHING),
        ("Fourth aspect, if you like", ""),
        ("Fifth aspect, if you like", ""),
    ),
}
_FROM_PLAY = ("stress", "mob_stress", "extreme_used", "ratings")  # in a view, and not in a template
_SUMMARIZED = 4  # skills


class Rung(Value):
    rating: int
    name: str
    slots: int


class Steps(Part):
    template = "fate/_steps.html"

    aspects: tuple[tuple[str, str], ...]
    approaches: bool
    skills: tuple[str, ...]
    rungs: tuple[Rung, ...]
    free_stunts: int
    refresh: int
    weapon_ratings: bool


class Progress(Part):
    template = "fate/_progress.html"

    placed: int
    slots: int
    repeated: str
    unplaced: str  # named once there are few enough
    tracks: tuple[tuple[str, tuple[int, ...]], ...]
    stunts: int
    free_stunts: int
    refresh: int


class _FilledRung(Form):
    rating: Number
    skills: Annotated[tuple[Name, ...], Field(max_length=limits.ON_SHEET)] = ()


class _Filled(Form):
    """The guide's fields that the sheet's are worked out from."""

    model_config = ConfigDict(extra="ignore")

    rungs: Annotated[tuple[_FilledRung, ...], Field(max_length=len(building.PYRAMID))] = ()
    stunts: tuple[object, ...] = ()


class FateMaking(MakingViews):
    def steps(self, state: FateState) -> Steps:
        spread = Counter(building.build_of(state).spread)
        return Steps(
            _ASPECTS[FateSettings.of(state).preset],
            has_approaches(state),
            in_force(state).skills,
            tuple(Rung(rating, rated(rating), slots) for rating, slots in spread.items()),
            FREE_STUNTS,
            building.REFRESH,
            FateSettings.of(state).weapon_ratings,
        )

    def from_steps(self, state: FateState, typed: Fields) -> Fields:
        """A skill that is in two slots has the higher. Refresh pays for the stunts as far as it can."""
        filled, skills = problems.read(_Filled, typed), dict[str, int]()
        for rung in sorted(filled.rungs, key=lambda rung: -rung.rating):
            skills |= {name: rung.rating for name in rung.skills if name not in skills}
        if has_approaches(state) and len(skills) == len(building.build_of(state).spread):
            skills |= {name: 0 for name in in_force(state).skills if name not in skills}
        refresh = max(LEAST_REFRESH, building.refresh_left(len(filled.stunts), Allowance()))
        return without(typed, "rungs") | {"skills": skills, "refresh": refresh}

    def progress(self, typed: Fields, after: FateState, character: Id) -> Progress:
        preset, sheet = in_force(after), after.own.sheets[character]
        chosen = Counter(name for rung in problems.read(_Filled, typed).rungs for name in rung.skills)
        unplaced = [name for name in preset.skills if name not in chosen]
        return Progress(
            len(chosen),
            len(building.build_of(after).spread),
            listed(name for name, times in chosen.items() if times > 1),
            listed(unplaced) if len(unplaced) <= _SUMMARIZED else "",
            tuple((track.name, track.boxes) for track in stress.tracks(preset, sheet)),
            len(sheet.stunts),
            FREE_STUNTS,
            sheet.refresh,
        )

    def for_template(self, viewer: Viewer[Own], character: Character, shown: Fields) -> Fields:
        sheet, mob = viewer.state.own.sheets[character.id], viewer.state.own.mobs.get(character.id)
        own_tracks = [  # before skills add boxes
            row | {"boxes": list(track.boxes), "skill": track.skill}
            for row, track in zip(shown["tracks"], sheet.tracks or (), strict=False)
        ]
        return shown | {
            **dict.fromkeys(_FROM_PLAY),
            "aspects": [aspect.name for aspect in sheet.aspects],
            "full_sheet": sheet.full or None,
            # Tracks and slots that are the campaign's should go on following the campaign.
            "tracks": None if sheet.tracks is None else own_tracks,
            "slots": None if sheet.slots is None else shown["slots"],
            "mob": mob and {"count": max(1, mob.count), "boxes": mob.boxes},
        }

    def summary(self, fields: Mapping[str, Any]) -> str:
        best = sorted(fields.get("skills", {}).items(), key=lambda skill: -skill[1])[:_SUMMARIZED]
        aspects, mob = fields.get("aspects"), fields.get("mob")
        parts = (
            aspects and f"“{aspects[0]['name']}”",
            ", ".join(f"{name} {signed(rating)}" for name, rating in best),
            mob and f"Mob of {mob.get('count')}, each falls to {counted(mob.get('boxes', 0) + 1, 'shift')}",
        )
        return " · ".join(filter(None, parts))

    def groupings(self, state: FateState) -> Mapping[str, str]:
        return {"mob": "A mob", "apart": "Separate"} | ({"mooks": "Mooks"} if has_approaches(state) else {})
