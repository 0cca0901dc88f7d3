"""A sheet for paper, without the boosts and advantages of the moment."""

from app.rules.fate import building, conditions, extremes, healing, milestones
from app.rules.fate.state import AspectKind, FateState, Mob, Own, Slot
from app.rules.state import Character, Consequence
from app.rules.values import Id
from app.views.fate import scene
from app.views.fate.due import when
from app.views.fate.sheet import FullSheet, body
from app.views.part import Part
from app.views.printing import SlotLine, in_order, taken
from app.views.viewer import Viewer


class Printed(Part):
    template = "fate/_printed.html"

    aspects: tuple[str, ...]  # with an empty one for each that is yet to be written
    slots: tuple[SlotLine, ...]
    sheet: FullSheet | None = None  # None behind a veil
    approaches: bool = False
    mob: Mob | None = None
    skill_points: int = 0


def printed(viewer: Viewer[Own], character: Character) -> Printed:
    state, who = viewer.state, character.id
    aspects = tuple(one.name for one in scene.each_known_on(viewer, who) if one.kind is AspectKind.CHARACTER)
    if not viewer.reads(character):
        return Printed(aspects, in_order(_taken(state, who, one) for one in character.consequences))
    sheet = body(viewer, character)
    lines = [_taken(state, who, one) for one in character.consequences if not conditions.of(state, one)]
    lines += map(_free, sheet.free_slots)
    if sheet.reserves and sheet.reserves.extreme_used is not None:
        used = sheet.reserves.extreme_used and (sheet.reserves.extreme_aspect or "Used")
        lines.append(SlotLine(extremes.SEVERITY, "" if used else str(extremes.SHIFTS), used or ""))
    return Printed(
        aspects + ("",) * (building.ASPECTS - len(aspects)),
        in_order(lines),
        sheet,
        milestones.advancement(state).approaches,
        state.own.mobs.get(who),
        milestones.growth(state, who).skill_points,
    )


def _taken(state: FateState, who: Id, consequence: Consequence) -> SlotLine:
    due = healing.due(state, who, consequence)
    return taken(consequence).but(note=f"clears {when(state, due)}") if due else taken(consequence)


def _free(slot: Slot) -> SlotLine:
    return SlotLine(slot.severity, f"{slot.absorbs}, {slot.track}" if slot.track else str(slot.absorbs))
