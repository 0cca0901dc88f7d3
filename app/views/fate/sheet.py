"""A sheet, or as much of one as a veil lets through."""

from itertools import groupby
from typing import Literal

from app.rules.fate import exchanges, sheets, stress
from app.rules.fate.presets import in_force
from app.rules.fate.state import AspectKind, FateState, Own, Slot, Stunt
from app.rules.state import Character, Consequence
from app.rules.values import Id, Value, match_key
from app.views.fate import scene
from app.views.fate.ladder import rated
from app.views.looks import looks
from app.views.part import Part
from app.views.viewer import Audience, Viewer

Condition = Literal["fresh", "worn", "spent"]


class TrackView(Value):
    name: str
    boxes: tuple[tuple[int, bool], ...]  # what each absorbs, and whether it is ticked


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
    gauge: Gauge
    cards: tuple[scene.Card, ...]
    refresh: int | None = None  # None behind a veil
    ranks: tuple[tuple[str, str], ...] = ()  # each rung of the ladder, with its skills
    stunts: tuple[Stunt, ...] = ()
    free_slots: tuple[Slot, ...] = ()
    mendable: tuple[Consequence, ...] = ()
    commands: bool = False


def level(state: FateState, character: Id) -> tuple[int, int]:
    """How many shifts the free boxes and slots can absorb, and all of them."""
    boxes = [box for track in _tracks(state, character) for box in track.boxes]
    slots = stress.slots(in_force(state), state.own.sheets[character])
    free = sum(size for size, ticked in boxes if not ticked)
    free += sum(slot.absorbs for slot in stress.free_slots(state, character))
    return free, sum(size for size, _ in boxes) + sum(slot.absorbs for slot in slots)


def gauge(audience: Audience[Own], character: Character) -> Gauge:
    state, who = audience.state, character.id
    tracks = _tracks(state, who)
    return Gauge(
        who,
        character.name,
        tracks if audience.reads(character) else None,
        looks(state, character, _condition(tracks)),
        exchanges.in_full_defense(state, who),
        audience.commands,
    )


def body(viewer: Viewer[Own], character: Character) -> FullSheet:
    state, audience, who = viewer.state, viewer.audience, character.id
    known = (one for one in scene.known_on(viewer, who) if one.kind is not AspectKind.CONSEQUENCE)
    cards = tuple(scene.card(audience, aspect).but(on=None) for aspect in known)
    seen = FullSheet(who, gauge(audience, character), cards)
    if not viewer.reads(character):
        return seen
    sheet, editable = state.own.sheets[who], viewer.plays(character) and audience.live
    ranks = groupby(sorted(sheet.skills, key=lambda skill: -skill.rating), key=lambda skill: skill.rating)
    return seen.but(
        gauge=seen.gauge.but(tracks=_tracks(state, who), tickable=editable, brief=False),
        refresh=sheet.refresh,
        ranks=tuple((rated(rating), ", ".join(skill.name for skill in skills)) for rating, skills in ranks),
        stunts=tuple(map(_as_typed, sheet.stunts)),
        free_slots=tuple(stress.free_slots(state, who)),
        mendable=character.consequences if editable else (),
        commands=audience.commands,
    )


def keys(viewer: Viewer[Own], character: Character) -> dict[str, object]:
    state, who = viewer.state, character.id
    sheet, tracks = state.own.sheets[who], _tracks(state, who)
    public: dict[str, object] = {
        "aspects": scene.aspect_keys(viewer, who),
        "consequences": [vars(one) | scene.invoke_keys(viewer, one.id) for one in character.consequences],
        "condition": _condition(tracks),
        "full_defense": exchanges.in_full_defense(state, who),
    }
    if not viewer.reads(character):
        return public
    preset = in_force(state)
    shown, slots = stress.as_shown(preset, sheet), stress.slots(preset, sheet)
    track_stamp, slot_stamp = stress.stamp(who, shown), stress.stamp(who, slots)
    return public | {
        "refresh": sheet.refresh,
        "skills": {skill.name: skill.rating for skill in sheet.skills},
        "stunts": sheet.stunts,
        "stress": {track.name: [ticked for _, ticked in track.boxes] for track in tracks},
        "tracks": [{"name": track.name, "boxes": track.boxes, "stamp": track_stamp} for track in shown],
        "slots": [vars(slot) | {"stamp": slot_stamp} for slot in slots],
    }


def editor_fields(viewer: Viewer[Own], character: Character | None) -> dict[str, object]:
    listed = in_force(viewer.state).skills
    if character is None:
        return {"skill_names": listed, "refresh": 3, "aspects": [], "skills": {}, "stunts": []}
    sheet = viewer.state.own.sheets[character.id]
    skills = {skill.name: skill.rating for skill in sheet.skills}
    spelt = {match_key(name): name for name in (*listed, *skills)}
    return {
        "skill_names": list(spelt.values()),
        "refresh": sheet.refresh,
        "aspects": [{"id": aspect.id, "name": aspect.name} for aspect in sheet.aspects],
        "skills": skills,
        "stunts": [{k: v for k, v in vars(_as_typed(stunt)).items() if v} for stunt in sheet.stunts],
        "full_sheet": sheet.full,
    }


def _tracks(state: FateState, character: Id) -> tuple[TrackView, ...]:
    sheet = state.own.sheets[character]
    return tuple(
        TrackView(track.name, tuple(zip(track.boxes, stress.ticked(sheet, track), strict=True)))
        for track in stress.tracks(in_force(state), sheet)
    )


def _as_typed(stunt: Stunt) -> Stunt:
    """Without a name that is only the start of its text."""
    return stunt.but(name="") if stunt.name == sheets.stunt_title(stunt.text) else stunt


def _condition(tracks: tuple[TrackView, ...]) -> Condition:
    marks = [[ticked for _, ticked in track.boxes] for track in tracks]
    if any(track and all(track) for track in marks):
        return "spent"
    return "worn" if any(map(any, marks)) else "fresh"
