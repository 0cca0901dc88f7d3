"""Conditions, which people write by name alone: `Hurt; Injured (2 boxes)`. Each is a consequence here."""

import re

from app.importers import cells
from app.importers.columns import written_consequence
from app.rules.fate import conditions
from app.rules.fate.recovery_state import Condition
from app.rules.fate.state import FateState

_BOXES = re.compile(r"(?: ?[(×:]| x)? ?([1-9]\d?)(?: box(?:es)?)?\)?$")
_IN_A_LABEL = re.compile(r"[\[(][^\[\]()]*[\])]|[\d:]")


def as_consequences(text: str, state: FateState) -> str:
    """The cell, with a severity for each entry that is only a condition's name."""
    if not conditions.in_use(state):
        return text

    def named(name: str) -> Condition | None:
        return conditions.named(conditions.listed(state), cells.unlisted(name))

    def marked(part: str) -> str | None:
        if condition := named(part):  # first, since a name may end in a number
            return written(condition, 1)
        boxes = _BOXES.search(part)
        condition = named(part[: boxes.start()]) if boxes else None
        return written(condition, int(boxes[1])) if boxes and condition else None

    def rewritten(entry: str) -> str:
        parts = [marked(part) for part in cells.split_at_commas(entry)]
        return "; ".join(filter(None, parts)) if all(parts) else entry

    try:
        return "; ".join(map(rewritten, cells.split(text)))
    except cells.Unreadable:  # reading the column says why
        return text


def labelled(label: str, state: FateState) -> Condition | None:
    """The one that a label such as "[2] Injured (Moderate)" names, if the campaign uses conditions."""
    if not conditions.in_use(state):
        return None
    names = (label, _IN_A_LABEL.sub("", label[:200]).strip())
    return next(filter(None, (conditions.named(conditions.listed(state), name) for name in names)), None)


def written(condition: Condition, boxes: int) -> str:
    return written_consequence(condition.name, condition.severity + (f", {boxes} boxes" if boxes > 1 else ""))
