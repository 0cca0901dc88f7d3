"""An event records what happened. Applying one runs no rule, so a changed rule alters no old game."""

from functools import cache
from typing import Any, ClassVar

from pydantic import TypeAdapter

from app.rules.state import State
from app.rules.values import Value

EVENTS: dict[str, "type[Event]"] = {}


class Event(Value):
    """Declared as `class TurnBegan(Event, type="turn.began")`. The name is stored, so it never changes."""

    type: ClassVar[str]
    is_play: ClassVar[bool]  # whether an undo takes it back

    def __init_subclass__(cls, type: str, play: bool = True) -> None:
        super().__init_subclass__()
        if type in EVENTS:
            raise TypeError(f"Two events are called {type}")
        cls.type, cls.is_play = type, play
        EVENTS[type] = cls

    def apply(self, state: State) -> State:
        """The state after the event. By default it is unchanged."""
        return state

    def sealed(self) -> "Event":
        """The event without what only its author may know, for an export."""
        return self

    def to_json(self) -> str:
        return _adapter(self.type).dump_json(self).decode()


def read_event(type: str, data: str | bytes, lenient: bool = False) -> Event:
    """A stored event, with its shape and limits checked. An old shape would be upgraded here.

    A `lenient` reading passes over fields that the event does not have.
    """
    event: Event = _adapter(type).validate_json(data, extra="ignore" if lenient else None)
    return event


@cache
def _adapter(type: str) -> TypeAdapter[Any]:
    return TypeAdapter(EVENTS[type])
