"""This ruleset's dialogs: the scene's tools, and the lists of skills, tracks and slots."""

from app.rules.fate import aspects, stress
from app.rules.fate.compels import WithdrawCompel
from app.rules.fate.presets import in_force
from app.rules.fate.state import AspectKind, Own, Slot, Track
from app.rules.state import Role
from app.rules.values import Id, Value
from app.views.fate import scene
from app.views.part import Choice, Named, Part
from app.views.viewer import Viewer


class Held(Value):
    """A free invoke of this seat's, to hand over."""

    aspect: Named
    character: Named


class SceneTools(Part):
    template = "fate/_scene_tools.html"

    gm: bool
    mine: tuple[Named, ...]
    cast: tuple[Named, ...]
    lasting: tuple[scene.Card, ...]  # all that can be compelled, or given a free invoke
    placed: tuple[scene.Card, ...]  # those that this seat can rename
    held: tuple[Held, ...]
    zones: tuple[scene.ZoneView, ...]
    choices: tuple[Choice, ...]


class Lists(Part):
    template = "fate/_lists.html"

    character: Named | None  # None for the campaign's
    skills: tuple[str, ...]
    tracks: tuple[Track, ...]
    slots: tuple[Slot, ...]
    track_stamp: str = ""
    slot_stamp: str = ""


def scene_tools(viewer: Viewer[Own]) -> SceneTools:
    state, gm = viewer.state, viewer.seat.is_gm
    cast = {who: Named(who, state.name(who)) for who in scene.onstage(state)}
    mine = [who for who in viewer.characters if who in cast]
    known = scene.known_in_play(viewer)
    held = {
        (aspect.id, holder): Held(Named(aspect.id, aspect.name), cast[who])
        for who in reversed(mine)
        for aspect in known
        for holder in aspects.purses(state, who)
        if holder in aspects.holders(state, aspect.id)
    }
    holding = {aspect for aspect, _ in held}
    placed = (aspect for aspect in state.own.scene.aspects if gm or aspect.id in holding)
    withdrawals = (
        Choice(
            f"Withdraw the compel on {state.name(one.character)}",
            viewer.may(WithdrawCompel(compel=one.id)),
        )
        for one in (scene.compels(viewer.audience) if viewer.seat.role is not Role.SPECTATOR else ())
    )
    return SceneTools(
        gm,
        tuple(cast[who] for who in mine),
        tuple(cast.values()),
        tuple(scene.card(viewer.audience, one) for one in known if one.kind is not AspectKind.BOOST),
        tuple(scene.card(viewer.audience, aspect) for aspect in placed),
        tuple(held.values()),
        scene.zones(viewer.audience),
        tuple(choice for choice in withdrawals if not choice.move.reason),
    )


def lists(viewer: Viewer[Own], character: Id | None) -> Lists:
    viewer.require_gm()
    preset = in_force(viewer.state)
    if character is None:
        return Lists(None, preset.skills, preset.tracks, preset.slots)
    name, sheet = viewer.character(character).name, viewer.state.own.sheets[character]
    tracks, slots = stress.as_shown(preset, sheet), stress.slots(preset, sheet)
    stamps = stress.stamp(character, tracks), stress.stamp(character, slots)
    return Lists(Named(character, name), (), tracks, slots, *stamps)
