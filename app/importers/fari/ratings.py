"""The skills in one block, in each of the ways that sheets hold them."""

import re
from collections.abc import Collection

from app.importers import cells
from app.importers.cells import SIGN, Unreadable
from app.importers.fari import labels
from app.importers.fari.file import Block
from app.importers.fari.labels import Kind
from app.importers.fate import skills
from app.rules import limits

_RANK = re.compile(rf"(?P<rank>[^:]*?(?<![^\s(])(?P<rating>{SIGN}\d+)\b[^:]*)(?::(?P<names>.*))?")


def read(block: Block, within: Kind | None, listed: Collection[str] = ()) -> list[tuple[str, int]] | None:
    """Those above or below +0, or None if the block is not understood as skills."""
    among_skills = within is Kind.SKILLS or labels.kind(block.label) is Kind.SKILLS
    is_a_skill = block.type == "Skill" and within not in (Kind.STUNTS, Kind.STRESS, Kind.ASPECTS)
    if not is_a_skill and not (among_skills and block.type in ("Numeric", "Text", "DicePool")):
        return None
    try:
        found = _found(block, listed)
    except Unreadable:
        return None
    if not all(0 < len(name) <= limits.NAME and abs(rating) <= limits.NUMBER for name, rating in found):
        return None
    return [(name, rating) for name, rating in found if rating]


def _found(block: Block, listed: Collection[str]) -> list[tuple[str, int]]:
    value = _rating(block.text)
    if ranked := _RANK.fullmatch(block.label[:1000]):  # "+4 Skills:", with names in the label or beneath it
        names = f"{ranked['names'] or ''}\n{block.text if value is None else ''}"
        if value is not None and not names.strip() and labels.kind(block.label) is not Kind.SKILLS:
            raise Unreadable("Whether this names a skill or a rank is not clear.")
        return _at(cells.number(ranked["rating"]) if value is None else value, names, listed)
    if not block.text:
        return []
    if value is not None:
        return [(block.label.rstrip(": "), value)]
    rank = _rating(block.label.rstrip(": "))
    return list(skills.ratings(block.text, listed)) if rank is None else _at(rank, block.text, listed)


def _at(rating: int, names: str, listed: Collection[str]) -> list[tuple[str, int]]:
    parts = cells.split(re.sub(" / ", ",", names), ";,\n；，、")
    return [(name, rating) for part in parts for name in skills.named(part, listed)]


def _rating(text: str) -> int | None:
    try:
        return skills.rating(text[:100])
    except Unreadable:
        return None
