"""This ruleset's dialogs: a new aspect, and the lists of skills, tracks and slots."""

from app.rules.fate import stress
from app.rules.fate.presets import in_force
from app.rules.fate.state import Own, Slot, Track
from app.rules.values import Id, Value
from app.views.fate import scene
from app.views.part import Named, Part
from app.views.viewer import Viewer


class Held(Value):
    """A free invoke of this seat's, to hand over."""

    aspect: Named
    character: Named


class SceneTools(Part):
    template = "fate/_scene_tools.html"

    gm: bool
    cast: tuple[Named, ...]
    zones: tuple[scene.ZoneView, ...]


class Lists(Part):
    template = "fate/_lists.html"

    character: Named | None  # None for the campaign's
    skills: tuple[str, ...]
    tracks: tuple[Track, ...]
    slots: tuple[Slot, ...]
    track_stamp: str = ""
    slot_stamp: str = ""


def scene_tools(viewer: Viewer[Own]) -> SceneTools:
    cast = tuple(Named(who, viewer.state.name(who)) for who in scene.onstage(viewer.state))
    return SceneTools(viewer.seat.is_gm, cast, scene.zones(viewer.audience))


def lists(viewer: Viewer[Own], character: Id | None) -> Lists:
    viewer.require_gm()
    preset = in_force(viewer.state)
    if character is None:
        return Lists(None, preset.skills, preset.tracks, preset.slots)
    name, sheet = viewer.character(character).name, viewer.state.own.sheets[character]
    tracks, slots = stress.as_shown(preset, sheet), stress.slots(preset, sheet)
    stamps = stress.stamp(character, tracks), stress.stamp(character, slots)
    return Lists(Named(character, name), (), tracks, slots, *stamps)
