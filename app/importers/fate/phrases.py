"""Aspects and stunts in a cell. Both are prose, so a comma parts nothing."""

import re
from collections.abc import Iterable, Sequence

from app.importers import cells
from app.importers.cells import QUOTED, SIGN, Unreadable, Warn
from app.rules import limits, problems
from app.rules.fate.sheets import StuntForm
from app.rules.state import State

_STUNT = re.compile(
    rf"(?P<name>{QUOTED}|[^:]{{1,{2 * limits.NAME}}}?)(?: ?\((?P<bonus>{SIGN}\d+)\))?"
    r"(?:(?: ?:| [-–—] )(?P<text>.*))?",
    re.DOTALL,
)
_NOT_PLAIN_PROSE = re.compile(r'[;；"]|^[-–—•·▪◦*]|[^\S ]|  |^\s|\s$')


def aspects(text: str, state: State, warn: Warn) -> list[str]:
    entries = cells.split(text)
    if len(entries) == 1 and len(cells.split_at_commas(entries[0])) > 1:
        warn(f"{cells.shown(text)} was read as one aspect. Semicolons or new lines go between aspects.")
    names = [cells.unlisted(cells.one_line(entry)) for entry in entries]
    for name in names:
        if len(name) > limits.NAME:
            raise Unreadable(f"That is too long: the limit for an aspect is {limits.NAME} characters.", name)
    return names


def written_aspects(names: Sequence[str]) -> str:
    alone = len(names) == 1
    return "\n".join(
        cells.quoted(name) if _NOT_PLAIN_PROSE.search(name) or (alone and "," in name) else name
        for name in names
    )


def stunts(text: str, state: State, warn: Warn) -> list[StuntForm]:
    entries: list[str] = []
    for line in cells.split(text, "\n"):
        first, *rest = cells.split(line) or [line]
        entries.append(first)
        for part in rest:  # within a stunt's text, a semicolon is only punctuation
            if ":" in entries[-1] and ":" not in part:
                entries[-1] += f"; {part}"
            else:
                entries.append(part)
    return [_stunt(entry) for entry in entries]


def _stunt(entry: str) -> StuntForm:
    with cells.blaming(entry):
        found = _STUNT.fullmatch(entry)
        if found is None:
            raise Unreadable("Write a stunt as its name, a colon, and what it does.")
        text = (found["text"] or "").strip()
        fields = {
            "name": cells.unlisted(found["name"]),
            "text": text[1:-1].replace('""', '"') if cells.is_quoted(text) else text,
            "bonus": cells.number(found["bonus"]) if found["bonus"] else None,
        }
        return problems.read(StuntForm, fields)


def written_stunts(stunts: Iterable[tuple[str, str, int]]) -> str:
    """Each is a name, a text and a bonus."""
    return "\n".join(
        (cells.quoted(name) if _NOT_PLAIN_PROSE.search(name) or re.search(r"[:(\[]| [-–—]", name) else name)
        + (f" ({bonus:+})" if bonus else "")
        + (f": {cells.quoted(text) if _NOT_PLAIN_PROSE.search(text) else text}" if text else "")
        for name, text, bonus in stunts
    )
