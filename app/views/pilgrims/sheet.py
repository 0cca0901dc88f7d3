"""A sheet, or as much of one as a veil lets through."""

from typing import Literal

from pydantic import ConfigDict

from app.rules.engine.command import Form
from app.rules.pilgrims.load import maximum_with
from app.rules.pilgrims.state import Item, Own, PilgrimsSettings, PilgrimsState, Sheet, Trait, free_slots
from app.rules.refusal import Refusal
from app.rules.state import Character
from app.rules.values import Id, Number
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


class Stamina(Part):
    template = "pilgrims/_stamina.html"

    stamina: int
    max_stamina: int


class FullSheet(Part):
    template = "pilgrims/_sheet.html"

    id: Id
    stamina: Part
    traits: tuple[Trait, ...]
    items: tuple[Item, ...]
    free_slots: tuple[str, ...] | None  # None with consequences switched off
    commands: bool
    unlisted: int = 0  # rows that only the character's card shows


class _Carried(Form):
    load: Number = 0


class Loads(Form):
    """The editor's fields that bear on Load. `counted` is the Load that its Maximum Stamina allows for."""

    model_config = ConfigDict(extra="ignore")

    items: tuple[_Carried, ...] = ()
    counted: int = 0
    stamina: Number | None = None
    max_stamina: Number | None = None
    saved: Number | None = None  # the sheet's Maximum when the editor was opened


class LoadNotice(Part):
    template = "pilgrims/_load.html"

    change: int
    counted: int = 0
    stamina: int = 0
    max_stamina: int = 0


class LoadNote(Part):
    template = "pilgrims/_load_note.html"

    text: str


def load_preview(state: PilgrimsState, typed: Loads) -> Part:
    return _load_note(typed) if PilgrimsSettings.of(state).automatic_load else load_notice(typed)


def _load_note(typed: Loads) -> LoadNote:
    """What saving will make of the Maximum. The editor sends one only if it was changed."""
    more = sum(item.load for item in typed.items) - typed.counted
    before = typed.stamina if typed.saved is None else typed.saved
    if not more or before is None:
        return LoadNote("")
    if typed.max_stamina not in (None, typed.saved):
        return LoadNote(f"The Maximum will be {typed.max_stamina}, as you typed it.")
    try:
        return LoadNote(f"With this Load, the Maximum will be {maximum_with(before, more)}.")
    except Refusal as refusal:
        return LoadNote(refusal.detail)


def load_notice(typed: Loads) -> LoadNotice:
    """Each Load carried lowers Maximum Stamina, so a change of Load comes with the offer to adjust it."""
    if typed.stamina is None:
        return LoadNotice(0)
    carried = sum(item.load for item in typed.items)
    change = carried - typed.counted
    most = max(0, (typed.stamina if typed.max_stamina is None else typed.max_stamina) - change)
    return LoadNotice(change, carried, min(typed.stamina, most), most)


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
    slots = tuple(free_slots(viewer.state, who)) if PilgrimsSettings.of(viewer.state).consequences else None
    sheet = viewer.state.own.sheets[who]
    most = MOST_ROWS if audience.folds else None
    traits, items = sheet.traits[:most], sheet.items[:most]
    unlisted = len(sheet.traits) + len(sheet.items) - len(traits) - len(items)
    stamina = audience.apart(f"stamina-{who}", Stamina(sheet.stamina, sheet.max_stamina))
    return FullSheet(who, stamina, traits, items, slots, audience.commands, unlisted)


@cached
def _gauge(character: Character, sheet: Sheet, readable: bool, beaten: bool, commands: bool) -> Part:
    if not readable:
        return Glimpse(looks(character, condition(sheet), beaten))
    return Gauge(character.id, character.name, sheet.stamina, sheet.max_stamina, commands)


def keys(viewer: Viewer[Own], character: Character) -> dict[str, object]:
    sheet = viewer.state.own.sheets[character.id]
    return {"condition": condition(sheet), **(vars(sheet) if viewer.reads(character) else {})}
