"""A sheet for paper, without the boosts and advantages of the moment."""

from app.rules.fate import building, milestones
from app.rules.fate.state import AspectKind, Mob, Own, Slot, Stunt
from app.rules.state import Character
from app.views.fate import scene
from app.views.fate.sheet import Gauge, TrackView, body
from app.views.part import Part
from app.views.printing import SlotLine, slot_lines
from app.views.viewer import Viewer


class Printed(Part):
    template = "fate/_printed.html"

    aspects: tuple[str, ...]  # with an empty one for each that is yet to be written
    slots: tuple[SlotLine, ...]
    veiled: bool = True
    approaches: bool = False
    ranks: tuple[tuple[str, str], ...] = ()
    stunts: tuple[Stunt, ...] = ()
    tracks: tuple[TrackView, ...] = ()
    mob: Mob | None = None
    refresh: int = 0
    skill_points: int = 0


def printed(viewer: Viewer[Own], character: Character) -> Printed:
    state, who = viewer.state, character.id
    aspects = tuple(one.name for one in scene.each_known_on(viewer, who) if one.kind is AspectKind.CHARACTER)
    if not viewer.reads(character):
        return Printed(aspects, slot_lines(character.consequences, ()))
    shown = body(viewer, character)
    return Printed(
        aspects + ("",) * (building.ASPECTS - len(aspects)),
        slot_lines(character.consequences, map(_label, shown.free_slots)),
        veiled=False,
        approaches=milestones.advancement(state).approaches,
        ranks=shown.ranks,
        stunts=shown.stunts,
        tracks=(shown.gauge.tracks or ()) if isinstance(shown.gauge, Gauge) else (),
        mob=state.own.mobs.get(who),
        refresh=state.own.sheets[who].refresh,
        skill_points=milestones.growth(state, who).skill_points,
    )


def _label(slot: Slot) -> str:
    return f"{slot.severity} ({slot.absorbs}{f', {slot.track}' if slot.track else ''})"
