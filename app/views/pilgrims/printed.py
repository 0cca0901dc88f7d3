"""A sheet for paper."""

from app.rules.pilgrims.state import ABSORBS, Own, Sheet, free_slots
from app.rules.state import Character
from app.views.part import Part
from app.views.printing import SlotLine, in_order, taken
from app.views.viewer import Viewer


class Printed(Part):
    template = "pilgrims/_printed.html"

    sheet: Sheet | None  # None behind a veil
    slots: tuple[SlotLine, ...]


def printed(viewer: Viewer[Own], character: Character) -> Printed:
    lines = [taken(one) for one in character.consequences]
    if not viewer.reads(character):
        return Printed(None, in_order(lines))
    lines += [SlotLine(one, str(ABSORBS[one])) for one in free_slots(viewer.state, character.id)]
    return Printed(viewer.state.own.sheets[character.id], in_order(lines))
