"""What a preview asks of a ruleset. It describes one state, and the preview compares two."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from app.rules.state import State
from app.rules.values import Id, Value
from app.views.part import Named

Facts = Mapping[str, str | tuple[str, ...]]  # by label. Of a tuple, only the entries that change are shown

_UNSAID = frozenset({"id", "stamp", "code"})


class Question(Value):
    """What the GM must choose before a change is made. The answer is the command's `field`."""

    field: str
    text: str
    options: tuple[Named, ...]


class ListSummary(Value):
    """A row of the settings screen, which opens one of the ruleset's dialogs."""

    title: str
    summary: str
    dialog: str
    edited: bool


class HouseViews:
    def lists(self, state: State) -> Iterable[ListSummary]:
        return ()

    def campaign(self, state: State) -> Facts:
        """Its house rules, besides the settings."""
        return {}

    def sheet(self, state: State, character: Id, keys: Mapping[str, object]) -> Facts:
        """`keys` are the character's in the API's view, so a new field of a sheet needs no words here."""
        plain: dict[str, Any] = to_jsonable_python(keys)
        return {
            key.replace("_", " ").capitalize(): tuple(map(_said, one))
            if isinstance(one, list)
            else _said(one)
            for key, one in plain.items()
        }

    def kept_aside(self, state: State, character: Id) -> Iterable[str]:
        """What a sheet holds that has no place under these rules."""
        return ()

    def warnings(self, state: State) -> Iterable[str]:
        return ()

    def question(self, before: State, after: State) -> Question | None:
        """What `campaign.update` leaves to the GM, when it makes this change."""
        return None


def _said(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case Mapping():
            shown = ((key, one) for key, one in value.items() if key not in _UNSAID and one not in (None, ""))
            return ", ".join(
                _said(one) if key in ("name", "text") else f"{key.replace('_', ' ')} {_said(one)}"
                for key, one in shown
            )
        case Sequence() if not isinstance(value, str):
            return " ".join(map(_said, value))
    return "" if value is None else str(value)
