"""Which fields of a state a function reads, and which differ between two states."""

from dataclasses import fields
from functools import cache
from typing import Any

from app.rules.state import State

Field = tuple[str, str]  # such as ("play", "points"). With no name, it is all of them


def noting(state: State, read: set[Field]) -> State:
    """A stand-in that answers as the state does, and adds each field that it is asked for to `read`."""
    noted, table, play, own = (_stand_in(real, level, read) for level, real in _levels(state).items())
    noted.table, noted.play, play.own = table, play, own
    stand_in: State = noted
    return stand_in


def changed(was: State, now: State) -> set[Field]:
    """By identity, since states share what did not change."""
    found: set[Field] = set()
    for (level, old), new in zip(_levels(was).items(), _levels(now).values(), strict=True):
        if old is not new:
            before = vars(old)
            found.add((level, ""))
            found.update([(level, name) for name, value in vars(new).items() if value is not before[name]])
    return found


def _levels(state: State) -> dict[str, object]:
    return {"state": state, "table": state.table, "play": state.play, "own": state.play.own}


def _stand_in(real: object, level: str, read: set[Field]) -> Any:
    kind: type = type(real)
    stand_in: Any = object.__new__(_noting_class(kind, level))
    stand_in._real, stand_in._read = real, read
    return stand_in


@cache
def _noting_class(kind: type, level: str) -> type:
    """A subclass whose fields are properties. The methods that it inherits read through them too."""

    def noted(name: str, field: Field) -> property:
        def get(stand_in: Any) -> object:
            stand_in._read.add(field)
            return getattr(stand_in._real, name)

        return property(get)

    names = {one.name for one in fields(kind)} - {"table", "play", "own"}
    one_by_one = {name: noted(name, (level, name)) for name in names}
    all_at_once = {name: noted(name, (level, "")) for name in ("but", "__dict__")}
    return type(kind.__name__, (kind,), one_by_one | all_at_once)
