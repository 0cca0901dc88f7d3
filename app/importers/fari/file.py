"""Reading each version of Fari's format into one structure: sheets, sections and blocks of plain text."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from app.importers import json_files
from app.importers.fari import markup
from app.rules import limits
from app.rules.refusal import Invalid, TooLarge
from app.rules.values import Value, match_key

_MOST_BLOCKS = 5_000
_TYPES = {
    match_key(kind): kind for kind in ("Text", "Skill", "Numeric", "SlotTracker", "PointCounter", "Link")
}
_BEFORE_PAGES = {
    "aspects": "Text",
    "stunts": "Text",
    "skills": "Skill",
    "stressTracks": "SlotTracker",
    "consequences": "Text",
}

Json = Mapping[str, Any]


class Box(Value):
    label: str
    checked: bool


class Block(Value):
    type: str
    label: str
    text: str
    boxes: tuple[Box, ...] = ()
    checked: bool | None = None  # None where it has no tick box
    is_main_counter: bool = False
    maximum: str = ""
    dice: tuple[str, ...] = ()


class Section(Value):
    label: str
    blocks: tuple[Block, ...]
    page: int = 0


class SavedSheet(Value):
    name: str
    sections: tuple[Section, ...]


class Saved(Value):
    sheets: tuple[SavedSheet, ...]
    warnings: tuple[str, ...]


def read(text: str) -> Saved:
    document = json_files.parsed(text, number=str)
    top = _object(document)
    listed = [top] if _is_sheet(top) else _list(top.get("characters", document))
    if len(listed) > limits.CHARACTERS:
        raise TooLarge(f"The backup is too large: a campaign holds at most {limits.CHARACTERS:,} characters.")
    sheets = tuple(_sheet(entry) for entry in listed if _is_sheet(entry))
    if not sheets:
        raise Invalid(_why_not(top))
    warnings = [
        f"Entry {number} of the backup, “{_label(_object(entry).get('name'))[:80]}”, has no sheet: left out."
        for number, entry in enumerate(listed, 1)
        if not _is_sheet(entry)
    ]
    if _list(top.get("scenes")) or _list(top.get("indexCardCollections")):
        warnings.append("The backup's scenes and index cards were left out: only characters come across.")
    return Saved(sheets, tuple(warnings))


def is_from_fari(document: object) -> bool:
    entries = [document, *_list(document), *_list(_object(document).get("characters"))]
    return "fariType" in _object(document) or any(map(_is_sheet, entries))


def _why_not(top: Json) -> str:
    if top.get("fariType") == "scene":
        return "That is a scene from Fari, and not a character."
    if top.get("fariType") == "full":
        return "That Fari backup has no characters in it."
    return "That file holds no character: it is JSON, but neither a Fari character nor a Fari backup."


def _is_sheet(entry: object) -> bool:
    """By shape, since `version` can be wrong and `fariType` missing."""
    sheet = _object(entry)
    if "pages" not in sheet:
        return bool(_list(sheet.get("stressTracks"))) or (
            sheet.get("fariType") == "character" and "aspects" in sheet
        )
    return any("sections" in page or "rows" in page for page in _objects(sheet["pages"]))


def _sheet(sheet: Json) -> SavedSheet:
    pages = [_sections_on(page) for page in _objects(sheet.get("pages"))] or [_sections_before_pages(sheet)]
    found = [(number, section) for number, page in enumerate(pages) for section in page]
    name = _label(sheet.get("name"))
    if sum(1 + len(_list(section.get("blocks"))) for _, section in found) > _MOST_BLOCKS:
        raise TooLarge(f"The sheet of “{name[:80]}” is too long: the limit is {_MOST_BLOCKS:,} blocks.")
    sections = (
        Section(_label(section.get("label")), tuple(map(_block, _objects(section.get("blocks")))), page)
        for page, section in found
    )
    return SavedSheet(name, tuple(sections))


def _sections_on(page: Json) -> Iterator[Json]:
    sections = page.get("sections")
    yield from sorted(_objects(sections), key=lambda one: one.get("position") in ("Right", "1"))  # shape 3
    for side in ("left", "right"):  # shape 4
        yield from _objects(_object(sections).get(side))
    for row in _objects(page.get("rows")):  # shapes 5 and 6
        for column in _objects(row.get("columns")):
            yield from _objects(column.get("sections"))


def _sections_before_pages(sheet: Json) -> Iterator[Json]:
    """Shapes 1 and 2 had one fixed list for each thing."""
    for key, kind in _BEFORE_PAGES.items():
        blocks = [{"type": kind, "label": one.get("name"), **one} for one in _objects(sheet.get(key))]
        yield {"label": key, "blocks": blocks}
    meta = {"isMainPointCounter": True, "max": sheet.get("refresh")}
    counter = {"type": "PointCounter", "value": sheet.get("fatePoints"), "meta": meta}
    yield {"label": "Notes", "blocks": [counter, {"type": "Text", "value": sheet.get("notes")}]}


def _block(block: Json) -> Block:
    meta, value, kind = _object(block.get("meta")), block.get("value"), _label(block.get("type"))
    kind = _TYPES.get(match_key(kind).rstrip("."), kind)
    boxes = _list(value) if kind == "SlotTracker" else []
    if not boxes and isinstance(value, list | dict):
        kind, value = "Unknown", json.dumps(value, ensure_ascii=False) if value else ""
    return Block(
        kind,
        _label(block.get("label")),
        markup.as_text(value) if isinstance(value, str) else "",
        tuple(
            Box(_label(_object(box).get("label")), box is True or _object(box).get("checked") is True)
            for box in boxes
        ),
        meta["checked"] if isinstance(meta.get("checked"), bool) else None,
        meta.get("isMainPointCounter") is True,
        _label(meta.get("max")),
        tuple(die for die in _list(meta.get("commands")) if isinstance(die, str)),
    )


def _label(value: object) -> str:
    return " ".join(markup.as_text(value).split()) if isinstance(value, str) else ""


def _object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _objects(value: object) -> list[Json]:
    return [one for one in _list(value) if isinstance(one, dict)]
