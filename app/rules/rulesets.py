"""The one list of rulesets. Views and roster columns are found through it."""

from collections.abc import Callable, Iterator, Mapping
from pkgutil import resolve_name
from typing import TypeVar

from app.rules.engine import field_words
from app.rules.engine.event import Event
from app.rules.fate.ruleset import Fate
from app.rules.pilgrims.ruleset import Pilgrims
from app.rules.ruleset import Ruleset
from app.rules.state import State

T = TypeVar("T")

RULESETS: dict[str, Ruleset] = {}
DEFAULT_RULESET = Pilgrims.name


def register(ruleset: Ruleset) -> None:
    RULESETS[ruleset.name] = ruleset
    field_words.add(ruleset.field_words)


register(Pilgrims())
register(Fate())


class ByRuleset(Mapping[str, T]):
    """For each ruleset, one instance of a class that it names in a higher layer."""

    def __init__(self, class_of: Callable[[Ruleset], str]) -> None:
        self._class_of = class_of
        self._made: dict[Ruleset, T] = {}
        for name in RULESETS:  # now, so that a wrong name stops the server from starting
            self[name]

    def __getitem__(self, name: str) -> T:
        ruleset = RULESETS[name]
        if ruleset not in self._made:
            self._made[ruleset] = resolve_name(self._class_of(ruleset))()
        return self._made[ruleset]

    def __iter__(self) -> Iterator[str]:
        return iter(RULESETS)

    def __len__(self) -> int:
        return len(RULESETS)


def ruleset_of(state: State) -> Ruleset:
    return RULESETS[state.table.ruleset]


def owner_of(event: Event) -> Ruleset | None:
    """A ruleset's events begin with its name. The core's have no owner."""
    return RULESETS.get(event.type.partition(".")[0])
