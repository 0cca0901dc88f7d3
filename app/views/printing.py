"""What every ruleset's printed sheet shares."""

from collections.abc import Iterable

from app.rules.state import Consequence
from app.rules.values import Value

_ORDER = {"mild": 0, "moderate": 1, "severe": 2}


class SlotLine(Value):
    severity: str
    note: str = ""  # what a free slot absorbs, or how a consequence is healing
    name: str = ""  # of the consequence in it


def taken(consequence: Consequence) -> SlotLine:
    return SlotLine(consequence.severity, "healing" if consequence.healing else "", consequence.name)


def in_order(lines: Iterable[SlotLine]) -> tuple[SlotLine, ...]:
    """The mildest first, and a campaign's own severities last."""
    return tuple(sorted(lines, key=lambda line: _ORDER.get(line.severity, len(_ORDER))))
