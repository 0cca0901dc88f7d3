"""What every ruleset's printed sheet shares."""

from collections.abc import Iterable, Sequence

from app.rules.state import Consequence
from app.rules.values import Value


class SlotLine(Value):
    label: str
    taken: Consequence | None


def slot_lines(taken: Sequence[Consequence], free: Iterable[str]) -> tuple[SlotLine, ...]:
    """The consequences that a character has, and then an empty line for each free slot."""
    lines = [SlotLine(one.severity.capitalize(), one) for one in taken]
    return (*lines, *(SlotLine(label.capitalize(), None) for label in free))
