"""A sheet, or as much of one as a veil lets through."""

from typing import Literal

from app.rules.pilgrims.state import Own, Sheet, free_slots
from app.rules.state import Character
from app.rules.values import Id
from app.views.looks import looks
from app.views.part import Part
from app.views.viewer import Audience, Viewer

Condition = Literal["fresh", "worn", "spent"]


class Gauge(Part):
    template = "pilgrims/_gauge.html"

    id: Id
    name: str
    stamina: int
    max_stamina: int
    commands: bool


class Glimpse(Part):
    template = "pilgrims/_glimpse.html"

    condition: str


class FullSheet(Part):
    template = "pilgrims/_sheet.html"

    id: Id
    sheet: Sheet
    free_slots: tuple[str, ...]
    commands: bool


def condition(sheet: Sheet) -> Condition:
    if sheet.stamina == 0:
        return "spent"
    return "worn" if 2 * sheet.stamina <= sheet.max_stamina else "fresh"


def gauge(audience: Audience[Own], character: Character) -> Part:
    sheet = audience.state.own.sheets[character.id]
    if not audience.reads(character):
        return Glimpse(looks(audience.state, character, condition(sheet)))
    return Gauge(character.id, character.name, sheet.stamina, sheet.max_stamina, audience.commands)


def body(viewer: Viewer[Own], character: Character) -> Part:
    sheet = viewer.state.own.sheets[character.id]
    if not viewer.reads(character):
        return Glimpse(looks(viewer.state, character, condition(sheet)))
    return FullSheet(
        character.id, sheet, tuple(free_slots(viewer.state, character.id)), viewer.audience.commands
    )


def keys(viewer: Viewer[Own], character: Character) -> dict[str, object]:
    sheet = viewer.state.own.sheets[character.id]
    return {"condition": condition(sheet), **(vars(sheet) if viewer.reads(character) else {})}
