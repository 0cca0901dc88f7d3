"""The roster's columns for Pilgrim's Passages."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from app.importers import cells
from app.importers.cells import SIGN, Unreadable, Warn
from app.importers.columns import FATE_POINTS, NONE, Column, Roster, as_number
from app.importers.csv_out import Cell
from app.rules.engine import problems
from app.rules.pilgrims.sheets import ItemForm, TraitForm
from app.rules.pilgrims.state import FULL_SLOTS, Item, PilgrimsSettings, PilgrimsState
from app.rules.state import Character, State

_FLAGS = {"stowed": "stowed", "ammunition": "ammunition", "ammo": "ammunition", "empty": "empty"}
_AMOUNT = rf"(?:{SIGN} ?)?\d+(?:\.\d+)?"
_DETAIL = re.compile(
    rf"[ ,;/]*(?:(?P<key>grade|load|g|l) ?[:=]? ?(?P<after>{_AMOUNT})"
    rf"|(?P<before>{_AMOUNT}) ?(?P<unit>grade|load)\b(?! ?[:=]? ?{_AMOUNT}[ ,;]*$)"
    rf"|(?P<flag>{'|'.join(_FLAGS)})|(?P<signed>{SIGN}\d+))(?![\w.])",
    re.IGNORECASE,
)
_IN_BRACKETS = re.compile(r"(?P<name>.+?) ?(?:\((?P<round>[^()]*)\)|\[(?P<square>[^\[\]]*)\])")
_BARE_DETAILS = re.compile(
    rf"(?P<name>.+?)(?: {SIGN}|[,:])? (?P<details>(?:(?:grade|load) ?[:=]? ?{_AMOUNT}|{SIGN}\d+)(?: .*)?)",
    re.IGNORECASE,
)
_BARE_DETAIL = re.compile(rf"(?:grade|load) ?[:=]? ?{_AMOUNT}|{SIGN}\d+|stowed", re.IGNORECASE)
_DETAILS_IN_A_NAME = re.compile(rf"[(\[] ?(?:(?:grade|load)\b|{SIGN}\d+ ?[)\]])", re.IGNORECASE)
_GRADE_FIRST = re.compile(rf"\(?(?P<grade>{SIGN}\d+)\)? (?P<name>.+)")
_HOW_TO_WRITE_AN_ITEM = "Write an item as Bow (grade 1, load 2), with stowed or ammunition if it is."


def _entries(text: str) -> list[str]:
    return [] if text.lower() in (NONE, "n/a") else cells.split(text)


def _traits(text: str, state: State, warn: Warn) -> list[TraitForm]:
    entries = []
    for entry in _entries(text):
        parts = cells.split_at_commas(entry)
        entries += parts if all(map(cells.rated, parts)) else [entry]
    for entry in entries:
        if not entry.startswith('"') and (
            len(cells.split_at_commas(entry)) > 1 or re.search(r" \d [^\W\d]", entry)
        ):
            warn(f"{cells.shown(entry)} was read as one Trait.")
    return [_trait(entry) for entry in entries]


def _trait(entry: str) -> TraitForm:
    found = cells.rated(entry)
    if found is None:
        raise Unreadable("A Trait needs its Grade, as in Tracking +2 or Old wound -1.", entry)
    with cells.errors_about(entry):
        return problems.read(TraitForm, {"name": found[0], "grade": found[1]})


def _items(text: str, state: State, warn: Warn) -> list[ItemForm]:
    """Commas separate items too, unless the cell uses another separator for them."""
    entries = []
    written = _entries(text)
    for entry in written:
        parts = _parted_at_commas(entry)
        if len(parts) == 1 or len(written) == 1 or all(map(_has_details, parts[:-1])):
            entries += parts
        else:
            entries.append(entry)
            warn(f"{cells.shown(entry)} was read as one item.")
    return [_item(entry, warn) for entry in entries]


def _parted_at_commas(entry: str) -> list[str]:
    parts: list[str] = []
    for part in cells.split_at_commas(entry):
        if parts and _BARE_DETAIL.fullmatch(part):  # Bow, grade 1, load 2
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    return parts


def _has_details(entry: str) -> bool:
    return entry.endswith((")", "]")) or bool(_BARE_DETAILS.fullmatch(cells.one_line(entry)))


def _item(entry: str, warn: Warn) -> ItemForm:
    with cells.errors_about(entry):
        name, written = _name_and_details(cells.one_line(entry), warn)
        details = _details(written)
        if details is None:
            raise Unreadable(_HOW_TO_WRITE_AN_ITEM)
        if not cells.is_quoted(name) and name.count("(") != name.count(")"):
            raise Unreadable(f"A bracket is not closed. {_HOW_TO_WRITE_AN_ITEM}")
        if not cells.is_quoted(name) and _DETAILS_IN_A_NAME.search(name):
            raise Unreadable("That may be two items. Put a semicolon between one and the next.")
        return problems.read(ItemForm, {"name": cells.unlisted(name), **details})


def _name_and_details(entry: str, warn: Warn) -> tuple[str, str]:
    name = entry
    details: list[str] = []
    while found := _IN_BRACKETS.fullmatch(name):
        inside = (found["round"] or found["square"] or "").strip()
        if bare := re.fullmatch(r"([0-5])(?: ?[,/] ?(\d+))?", inside):
            inside = f"grade {bare[1]}, load {bare[2] or 0}"
            warn(f"{cells.shown(entry)} was read as {inside}.")
        elif not inside or not (_details(inside) or re.search(r"(?i)\b(grade|load)\b", inside)):
            break  # Cloak (red)
        name, details = found["name"], [inside, *details]
    if not cells.is_quoted(name):
        if found := _GRADE_FIRST.fullmatch(name):
            name, details = found["name"], [found["grade"], *details]
        if found := _BARE_DETAILS.fullmatch(name):
            name, details = found["name"], [found["details"], *details]
    if not details and not cells.is_quoted(name) and re.search(r"^\d+ | \d+$|\(\d+\)$", name):
        warn(f"The number in {cells.shown(entry)} was kept in the item's name, and is not its Grade.")
    return name, ", ".join(details)


def _details(text: str) -> dict[str, int | bool] | None:
    """What `grade 1, load 2, stowed` says, or None if it says anything else."""
    details: dict[str, int | bool] = {}
    at = 0
    while found := _DETAIL.match(text, at):
        at = found.end()
        if found["flag"]:
            details[_FLAGS.get(found["flag"].lower(), "")] = True
            continue
        field = "load" if (found["key"] or found["unit"] or "g")[0] in "lL" else "grade"
        if field in details:
            raise Unreadable(f"That gives the item's {field.capitalize()} twice.")
        details[field] = cells.number(found["after"] or found["before"] or found["signed"])
    is_just_a_description = details.keys() == {"empty"}  # Flask (empty)
    return None if text[at:].strip(" ,;") or is_just_a_description else details


def _written_item(item: Item) -> str:
    flags = {"stowed": item.stowed, "ammunition": item.ammunition, "empty": item.empty}
    details = [f"grade {item.grade}", f"load {item.load}", *(flag for flag, on in flags.items() if on)]
    return f"{cells.listed(item.name)} ({', '.join(details)})"


def _slots(text: str, state: State, warn: Warn) -> list[str]:
    return [] if text.lower() == NONE else cells.split(text.lower(), ";,\n")


class PilgrimsRoster(Roster):
    game = "Pilgrim's Passages"
    telltales = frozenset({"stamina", "max_stamina"})
    own = (
        Column("stamina", "Stamina", as_number, "currentstamina|staminacurrent", needed=True),
        Column("max_stamina", "Max Stamina", as_number, "maximumstamina|staminamax(imum)?|max(imum)?"),
        FATE_POINTS,
        Column("traits", "Traits", _traits, r"traits?\d*|skills", "Tracking +2; Old wound -1", lines=True),
        Column(
            "items",
            "Items",
            _items,
            r"items?\d*|equipment|inventory|gear",
            "Bow (grade 1, load 2, ammunition); Rope (load 1, stowed)",
            lines=True,
        ),
        Column(
            "slots", "Slots", _slots, "consequenceslots", "mild; moderate; severe", gm_only=True, rare=True
        ),
    )

    def fitted(self, fields: Mapping[str, Any], state: State, warn: Warn) -> Mapping[str, Any]:
        """A roster's figures are those of a finished sheet, so its Load is not taken off again."""
        if (
            "max_stamina" in fields
            or "stamina" not in fields
            or not PilgrimsSettings.of(state).automatic_load
        ):
            return fields
        if load := sum(item.load for item in fields.get("items", ())):
            warn(f"Its Load of {load} was taken to be off that Stamina already.")
        return {**fields, "max_stamina": fields["stamina"]}

    def faults(self, fields: Mapping[str, Any]) -> dict[str, str]:
        if fields["stamina"] > fields.get("max_stamina", fields["stamina"]):
            return {"stamina": f"Stamina cannot be above its Maximum, which is {fields['max_stamina']}."}
        return {}

    def unslotted(self, state: PilgrimsState, character: Character) -> int:
        held = Counter(one.severity for one in character.consequences)
        return (held - Counter(state.own.sheets[character.id].slots)).total()

    def cells(self, state: PilgrimsState, character: Character) -> Mapping[str, Cell]:
        sheet = state.own.sheets[character.id]
        usual_slots = FULL_SLOTS if character.is_players else ()
        return {
            "stamina": sheet.stamina,
            "max_stamina": sheet.max_stamina,
            "traits": "; ".join(f"{cells.listed(trait.name)} {trait.grade:+}" for trait in sheet.traits),
            "items": "; ".join(map(_written_item, sheet.items)),
            "slots": None if sheet.slots == usual_slots else "; ".join(sheet.slots) or NONE,
        }

    def examples(self, state: State) -> Sequence[Mapping[str, Cell]]:
        return [
            {
                "name": "Maren",
                "stamina": 7,
                "max_stamina": 9,
                "traits": "Tracking +2; Old wound -1",
                "items": "Bow (grade 1, load 2, ammunition); Rope (load 1, stowed)",
                "notes": "Replace these two rows with your own.",
            },
            {"name": "Toll keeper", "stamina": 5, "items": "Quarterstaff (load 2)"},
        ]
