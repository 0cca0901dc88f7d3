"""Each point of Load carried takes 1 off Maximum Stamina.

A sheet always holds the Maximum after that deduction. With `automatic_load` it follows each *change* of
Load, so switching the setting alters no sheet, and what a player has taken off is not taken off again.
"""

from collections.abc import Iterable

from app.rules import limits
from app.rules.pilgrims.state import Item
from app.rules.refusal import AgainstRules


def carried(items: Iterable[Item]) -> int:
    """Stowed items weigh as much as those at hand."""
    return sum(item.load for item in items)


def maximum_with(maximum: int, more_load: int) -> int:
    if more_load > maximum:
        raise AgainstRules(
            "overloaded",
            f"That adds {more_load} Load, and there is only {maximum} Maximum Stamina to carry it.",
        )
    return min(maximum - more_load, limits.NUMBER)
