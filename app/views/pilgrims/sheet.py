"""A sheet, or as much of one as a veil lets through."""

from typing import Literal

from app.rules.pilgrims.state import Own, Sheet, free_slots
from app.rules.state import Character
from app.rules.values import Id
from app.views.caches import cached
from app.views.looks import looks
from app.views.part import Part
from app.views.viewer import MOST_ROWS, Audience, Viewer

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
    unlisted: int = 0  # rows that only the character's card shows


def condition(sheet: Sheet) -> Condition:
    if sheet.stamina == 0:
        return "spent"
    return "worn" if 2 * sheet.stamina <= sheet.max_stamina else "fresh"


def gauge(audience: Audience[Own], character: Character) -> Part:
    sheet = audience.state.own.sheets[character.id]
    return _gauge(
        character, sheet, audience.reads(character), audience.beaten(character.id), audience.commands
    )


def body(viewer: Viewer[Own], character: Character) -> Part:
    audience, who = viewer.audience, character.id
    if not viewer.reads(character):
        return gauge(audience, character)
    slots = tuple(free_slots(viewer.state, who))
    sheet = viewer.state.own.sheets[who]
    shown = _shortened(sheet) if audience.folds else sheet
    unlisted = len(sheet.traits) + len(sheet.items) - len(shown.traits) - len(shown.items)
    return FullSheet(who, shown, slots, audience.commands, unlisted)


@cached
def _gauge(character: Character, sheet: Sheet, readable: bool, beaten: bool, commands: bool) -> Part:
    if not readable:
        return Glimpse(looks(character, condition(sheet), beaten))
    return Gauge(character.id, character.name, sheet.stamina, sheet.max_stamina, commands)


@cached
def _shortened(sheet: Sheet) -> Sheet:
    return sheet.but(traits=sheet.traits[:MOST_ROWS], items=sheet.items[:MOST_ROWS])


def keys(viewer: Viewer[Own], character: Character) -> dict[str, object]:
    sheet = viewer.state.own.sheets[character.id]
    return {"condition": condition(sheet), **(vars(sheet) if viewer.reads(character) else {})}
