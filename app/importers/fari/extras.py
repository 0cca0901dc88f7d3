"""What Fari has no block for, and people add to a sheet themselves: ratings, gear and skill points."""

import re
from collections.abc import Iterator

from app.importers.cells import Warn
from app.importers.fari import labels
from app.importers.fari.file import Block
from app.importers.fate import gear
from app.rules.fate.gear import GearForm
from app.rules.fate.limits import GEAR
from app.rules.values import match_key

_NUMBERS = {
    "weapon": r"weapon( rating)?",
    "armor": r"armou?r( rating)?",
    "growth": r"(saved |unspent )?skill points?",
}
_NAME_THEN_TEXT = re.compile(r"[•*\- ]*([^:(\n]{1,60}?)(?:(?<!eapon)(?<!rmor)(?<!rmour): | [-–—] )(.+)")
_LONGEST_NAME = 60


def number_in(block: Block) -> tuple[str, str] | None:
    """The roster's field and its cell, for a block such as "Armor" that holds only a number."""
    if block.is_main_counter or block.maximum or not re.fullmatch(r"\+?\d{1,2}", block.text):
        return None
    label = match_key(block.label[:100]).rstrip(": ")
    return next(((field, block.text) for field, said in _NUMBERS.items() if re.fullmatch(said, label)), None)


def gear_in(block: Block, warn: Warn) -> Iterator[GearForm]:
    """A block is one extra, under its label, or a list with a piece of gear on each line."""
    is_list = not block.label or labels.kind(block.label) is not None or labels.is_numbered(block.label)
    if gear.is_spoken_of(block.label) or not is_list:
        named = [(block.label, block.text)]
    else:
        lines = [line.strip() for line in re.split(r"[\n;]", block.text)]
        above = zip(["", *lines], lines, strict=False)
        named = [_named(line, before, block.label) for before, line in above if gear.is_spoken_of(line)]
    for name, text in named[: GEAR + 1]:
        if piece := gear.in_prose(" ".join(name.split()), text, warn):
            yield piece


def _named(line: str, above: str, label: str) -> tuple[str, str]:
    """By its own first words, else by a title on the line above, else by the block's label."""
    if found := _NAME_THEN_TEXT.fullmatch(line):
        return found[1], found[2]
    if len(line) <= _LONGEST_NAME and not line.endswith(".") and not re.match(r"(?i)weapon|armou?r", line):
        return line.lstrip("•*- "), ""
    return above if 0 < len(above) <= _LONGEST_NAME and not gear.is_spoken_of(above) else label, line
