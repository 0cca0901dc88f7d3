"""This ruleset's dialogs: a new aspect, and the lists of skills, tracks and slots."""

from app.rules.fate import lasting, skill_roles, stress
from app.rules.fate.limits import IN_ROLE
from app.rules.fate.lists import is_edited
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateState, Own, Slot, Track
from app.rules.values import Id, Value
from app.views.fate import list_words, scene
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


class RoleRow(Value):
    name: str
    title: str
    places: tuple[str, ...]  # its skills, then empty places


class Lists(Part):
    template = "fate/_lists.html"

    character: Named | None  # None for the campaign's
    skills: tuple[str, ...]
    tracks: tuple[Track, ...]
    slots: tuple[Slot, ...]
    track_stamp: str = ""
    slot_stamp: str = ""
    lasting: tuple[str, ...] = ()
    roles: tuple[RoleRow, ...] = ()
    gaps: tuple[str, ...] = ()
    edited: bool = False


def scene_tools(viewer: Viewer[Own]) -> SceneTools:
    cast = tuple(Named(who, viewer.state.name(who)) for who in scene.onstage(viewer.state))
    return SceneTools(viewer.seat.is_gm, cast, scene.zones(viewer.audience))


def lists(viewer: Viewer[Own], character: Id | None) -> Lists:
    viewer.require_gm()
    preset = in_force(viewer.state)
    if character is None:
        return _campaign_lists(viewer.state)
    name, sheet = viewer.character(character).name, viewer.state.own.sheets[character]
    tracks, slots = stress.as_shown(preset, sheet), stress.slots(preset, sheet)
    lasts = lasting.tracks(viewer.state, character)
    stamps = stress.stamp(character, tracks, lasts), stress.stamp(character, slots)
    return Lists(Named(character, name), (), tracks, slots, *stamps, lasts)


def _campaign_lists(state: FateState) -> Lists:
    preset = in_force(state)
    roles = tuple(
        RoleRow(role, list_words.ROLES[role], (*skills, *[""] * max(1, 2 - len(skills)))[:IN_ROLE])
        for role, skills in skill_roles.roles(preset).items()
    )
    plain = Lists(None, preset.skills, preset.tracks, preset.slots, lasting=lasting.tracks(state, None))
    return plain.but(roles=roles, gaps=tuple(list_words.gaps(state)), edited=is_edited(state))
