"""The one list of rulesets. Views and roster columns are found through it."""

from collections.abc import Callable, Iterator, Mapping
from pkgutil import resolve_name
from typing import TypeVar

from app.rules.engine import field_words
from app.rules.engine.event import Event
from app.rules.engine.field_names import CORE_FIELDS, FieldNames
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
    """For each ruleset, one instance of a class that it names in a higher layer, or one that is put here."""

    def __init__(self, class_of: Callable[[Ruleset], str]) -> None:
        self._class_of = class_of
        self._made: dict[str, T] = {}
        for name, ruleset in RULESETS.items():  # now, so that a wrong name stops the server from starting
            if hasattr(ruleset, "views"):
                self[name]

    def __getitem__(self, name: str) -> T:
        if name not in self._made:
            self._made[name] = resolve_name(self._class_of(RULESETS[name]))()
        return self._made[name]

    def __setitem__(self, name: str, instance: T) -> None:
        self._made[name] = instance

    def __iter__(self) -> Iterator[str]:
        return iter(RULESETS)

    def __len__(self) -> int:
        return len(RULESETS)


def ruleset_of(state: State) -> Ruleset:
    return RULESETS[state.table.ruleset]


def owner_of(event: Event) -> Ruleset | None:
    """A ruleset's events begin with its name. The core's have no owner."""
    return RULESETS.get(event.type.partition(".")[0])


def fields_of(event: Event) -> FieldNames:
    owner = owner_of(event)
    return owner.fields if owner else CORE_FIELDS
