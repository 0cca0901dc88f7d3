"""A sheet for paper."""

from app.rules.pilgrims.state import ABSORBS, Own, Sheet, free_slots
from app.rules.state import Character
from app.views.part import Part
from app.views.printing import SlotLine, slot_lines
from app.views.viewer import Viewer


class Printed(Part):
    template = "pilgrims/_printed.html"

    sheet: Sheet | None  # None behind a veil
    slots: tuple[SlotLine, ...]


def printed(viewer: Viewer[Own], character: Character) -> Printed:
    if not viewer.reads(character):
        return Printed(None, slot_lines(character.consequences, ()))
    free = (f"{severity} ({ABSORBS[severity]})" for severity in free_slots(viewer.state, character.id))
    return Printed(viewer.state.own.sheets[character.id], slot_lines(character.consequences, free))
