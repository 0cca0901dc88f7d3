"""A sheet, or as much of one as a veil lets through."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import Literal

from app.rules.fate import conditions, exchanges, extremes, healing, lasting, milestones, sheets, stress
from app.rules.fate.growing import skill_names
from app.rules.fate.presets import Preset, in_force
from app.rules.fate.state import AspectKind, FateState, Own, Sheet, Skill, Slot, Stunt
from app.rules.state import Character, Consequence
from app.rules.values import Id, Value
from app.views.caches import cached
from app.views.fate import gear, growth, mobs, recovery, scene
from app.views.fate.ladder import rated
from app.views.looks import looks
from app.views.part import Part
from app.views.viewer import MOST_ROWS, Audience, Viewer

Condition = Literal["fresh", "worn", "spent"]


class TrackView(Value):
    name: str
    boxes: tuple[tuple[int, bool], ...]  # what each absorbs, and whether it is ticked
    lasting: bool = False


class Gauge(Part):
    template = "fate/_gauge.html"

    id: Id
    name: str
    tracks: tuple[TrackView, ...] | None  # None behind a veil
    condition: str
    full_defense: bool
    tickable: bool
    brief: bool = True


class FullSheet(Part):
    template = "fate/_sheet.html"

    id: Id
    gauge: Part
    cards: tuple[scene.Card, ...]
    refresh: int | None = None  # None behind a veil
    ranks: tuple[tuple[str, str], ...] = ()  # each rung of the ladder, with its skills
    stunts: tuple[Stunt, ...] = ()
    free_slots: tuple[Slot, ...] = ()
    mendable: tuple[Consequence, ...] = ()
    commands: bool = False
    shortened: bool = False  # only the character's card shows it whole
    mob_tools: mobs.MobTools | None = None
    arms: gear.GearList | None = None
    ties: tuple[tuple[Id, str], ...] = ()  # when each tied stunt counts
    to_choose: str = ""  # what milestones have left for its player
    reserves: recovery.Reserves | None = None


def level(state: FateState, character: Id) -> tuple[int, int]:
    """How many shifts the free boxes and slots can absorb, and all of them."""
    if mob := state.own.mobs.get(character):
        whole = mob.count * (mob.boxes + 1)
        return whole - mob.stress, whole
    boxes = [box for track in _for_a_fight(_tracks(state, character)) for box in track.boxes]
    slots = stress.slots(in_force(state), state.own.sheets[character])
    free = sum(size for size, ticked in boxes if not ticked)
    free += sum(slot.absorbs for slot in stress.free_slots(state, character))
    free += sum(box.absorbs for box in stress.free_conditions(state, character))
    return free, max(free, sum(size for size, _ in boxes) + sum(slot.absorbs for slot in slots))


def gauge(audience: Audience[Own], character: Character) -> Gauge | mobs.MobGauge:
    state, who = audience.state, character.id
    if mob := state.own.mobs.get(who):
        reads, defending = audience.reads(character), exchanges.in_full_defense(state, who)
        sheet = state.own.sheets[who]
        return mobs.gauge(character, mob, in_force(state), sheet, reads, defending, audience.commands)
    return _gauge(
        character,
        _tracks(state, who),
        audience.reads(character),
        audience.beaten(who),
        exchanges.in_full_defense(state, who),
        audience.commands,
    )


def body(viewer: Viewer[Own], character: Character) -> FullSheet:
    state, audience, who = viewer.state, viewer.audience, character.id
    most = MOST_ROWS if audience.folds else None
    known = (one for one in scene.each_known_on(viewer, who) if one.kind is not AspectKind.CONSEQUENCE)
    cards = tuple(scene.card(audience, aspect, in_place=True) for aspect in islice(known, most))
    seen = FullSheet(who, gauge(audience, character), cards)
    if not viewer.reads(character):
        return seen
    sheet, editable = state.own.sheets[who], viewer.plays(character) and audience.live
    if isinstance(seen.gauge, Gauge):
        seen = seen.but(gauge=seen.gauge.but(tracks=_tracks(state, who), tickable=editable, brief=False))
    elif audience.commands:
        seen = seen.but(mob_tools=mobs.tools(viewer, who))
    return seen.but(
        gauge=audience.apart(f"stress-{who}", seen.gauge),
        refresh=sheet.refresh,
        to_choose=growth.to_choose(state, who) if editable else "",
        ranks=_ranks(sheet.skills, most and 2 * most),
        stunts=_stunts(sheet.stunts, most),
        ties=gear.tie_notes(state, who),
        arms=gear.on_sheet(state, who, editable),
        free_slots=tuple(stress.free_slots(state, who)),
        mendable=character.consequences if editable and not healing.by_itself(state) else (),
        reserves=None if who in state.own.mobs else recovery.reserves(viewer, who),
        commands=audience.commands,
        shortened=most is not None and (any(known) or max(len(sheet.stunts), len(sheet.skills) / 2) > most),
    )


def keys(viewer: Viewer[Own], character: Character) -> dict[str, object]:
    state, who = viewer.state, character.id
    sheet, tracks = state.own.sheets[who], _tracks(state, who)
    mob = state.own.mobs.get(who)
    public: dict[str, object] = {
        "aspects": scene.aspect_keys(viewer, who),
        "consequences": [
            vars(one) | scene.invoke_keys(viewer, one.id) | {"due": healing.due(state, who, one)}
            for one in character.consequences
        ],
        "condition": _condition(tracks),
        "full_defense": exchanges.in_full_defense(state, who),
        "mob": mob and {"count": mob.count},
    }
    if not viewer.reads(character):
        return public
    if mob:
        public |= {"mob": {"count": mob.count, "boxes": mob.boxes}, "mob_stress": mob.stress}
    preset = in_force(state)
    shown, slots = stress.as_shown(preset, sheet), stress.slots(preset, sheet)
    lasts = lasting.tracks(state, who)
    track_stamp, slot_stamp = stress.stamp(who, shown, lasts), stress.stamp(who, slots)
    return public | {
        "refresh": sheet.refresh,
        "growth": milestones.growth(state, who),
        "skills": {skill.name: skill.rating for skill in sheet.skills},
        "stunts": gear.with_ties(state, who, [vars(stunt) for stunt in sheet.stunts]),
        **gear.keys(state, who),
        "stress": {track.name: [ticked for _, ticked in track.boxes] for track in tracks},
        "tracks": [
            {"name": track.name, "boxes": track.boxes, "lasting": track.name in lasts, "stamp": track_stamp}
            for track in shown
        ],
        "slots": [vars(slot) | {"stamp": slot_stamp} for slot in slots],
        "conditions": [
            vars(one) | {"boxes": boxes, "marked": conditions.marked(state, who, one)}
            for one, boxes in stress.condition_boxes(state, who).items()
        ],
        "extreme_used": extremes.is_spent(state, who),
    }


def editor_fields(viewer: Viewer[Own], character: Character | None) -> dict[str, object]:
    listed = in_force(viewer.state).skills
    if character is None:
        return {
            "skill_names": listed,
            "refresh": 3,
            "aspects": [],
            "skills": {},
            "stunts": [],
            **gear.editor_fields(viewer.state, None),
        }
    sheet, mob = viewer.state.own.sheets[character.id], viewer.state.own.mobs.get(character.id)
    skills = {skill.name: skill.rating for skill in sheet.skills}
    stunts = [{k: v for k, v in vars(_as_typed(stunt)).items() if v} for stunt in sheet.stunts]
    spelt = skill_names(viewer.state, sheet)
    return {
        "skill_names": list(spelt.values()),
        "refresh": sheet.refresh,
        "aspects": [{"id": aspect.id, "name": aspect.name} for aspect in sheet.aspects],
        "skills": skills,
        "stunts": gear.with_ties(viewer.state, character.id, stunts),
        **gear.editor_fields(viewer.state, character.id),
        "full_sheet": sheet.full,
        "mob": {"count": mob.count, "boxes": mob.boxes} if mob else {},
    }


@cached
def _gauge(
    character: Character,
    tracks: tuple[TrackView, ...],
    readable: bool,
    beaten: bool,
    full_defense: bool,
    tickable: bool,
) -> Gauge:
    condition = looks(character, _condition(tracks), beaten)
    return Gauge(
        character.id, character.name, tracks if readable else None, condition, full_defense, tickable
    )


def _tracks(state: FateState, character: Id) -> tuple[TrackView, ...]:
    return _boxes(in_force(state), state.own.sheets[character], lasting.tracks(state, character))


@cached
def _boxes(preset: Preset, sheet: Sheet, lasts: Sequence[str]) -> tuple[TrackView, ...]:
    return tuple(
        TrackView(
            track.name, tuple(zip(track.boxes, stress.ticked(sheet, track), strict=True)), track.name in lasts
        )
        for track in stress.tracks(preset, sheet)
    )


@cached
def _ranks(skills: Sequence[Skill], most: int | None) -> tuple[tuple[str, str], ...]:
    best = sorted(skills, key=lambda skill: -skill.rating)[:most]
    ranks = groupby(best, key=lambda skill: skill.rating)
    return tuple((rated(rating), ", ".join(skill.name for skill in alike)) for rating, alike in ranks)


@cached
def _stunts(stunts: Sequence[Stunt], most: int | None) -> tuple[Stunt, ...]:
    return tuple(map(_as_typed, stunts[:most]))


def _as_typed(stunt: Stunt) -> Stunt:
    """Without a name that is only the start of its text."""
    return stunt.but(name="") if stunt.name == sheets.stunt_title(stunt.text) else stunt


def _for_a_fight(tracks: tuple[TrackView, ...]) -> Sequence[TrackView]:
    """An empty purse does not make anyone look spent."""
    return [
        one for one in tracks if not one.lasting or one.name in ("physical", "mental", "stress")
    ] or tracks


def _condition(tracks: tuple[TrackView, ...]) -> Condition:
    marks = [[ticked for _, ticked in track.boxes] for track in _for_a_fight(tracks)]
    if any(track and all(track) for track in marks):
        return "spent"
    return "worn" if any(map(any, marks)) else "fresh"
