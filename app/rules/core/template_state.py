"""A template in the library: the fields of a `character.create`, whichever the ruleset has.

They are a tree of values and not plain JSON, so that blanking can tell people's words from the rules'.
"""

from collections.abc import Mapping
from typing import Annotated, Any

from app.rules.values import Id, Name, Notes, Picture, Value, Words

TemplateName = Annotated[Name, Words("A template's name")]


class Label(Value):
    name: Annotated[Name, Words("A name in a template")]


class Passage(Value):
    text: Annotated[Notes, Words("A text in a template")]


class Rows(Value):
    rows: "tuple[Held, ...]"


class Record(Value):
    """Keyed by the names of fields, or by people's own, as skills are."""

    fields: "tuple[tuple[str | Label, Held], ...]"


Held = bool | int | str | Label | Passage | Rows | Record


class Template(Value):
    id: Id
    name: TemplateName
    sheet: Record
    portrait: Picture = None
    offered: bool = False  # to players, as a starting point

    @property
    def fields(self) -> dict[str, Any]:
        """As `character.create` takes them, but for the name and the portrait."""
        fields: dict[str, Any] = _plain(self.sheet)
        return fields

    def with_names(self, within: frozenset[str], renamed: Mapping[str, str]) -> "Template":
        """With new names in the fields that are called one of `within`, at any depth."""
        return self.updated(sheet=_renamed(self.sheet, within, renamed, False))


def _plain(held: Held) -> Any:
    match held:
        case Label():
            return held.name
        case Passage():
            return held.text
        case Rows():
            return [_plain(row) for row in held.rows]
        case Record():
            return {_plain(key): _plain(value) for key, value in held.fields}
    return held


def _renamed(held: Any, within: frozenset[str], renamed: Mapping[str, str], inside: bool) -> Any:
    match held:
        case Label() if inside:
            return Label(renamed.get(held.name, held.name))
        case Rows():
            return Rows(tuple(_renamed(row, within, renamed, inside) for row in held.rows))
        case Record():
            return Record(
                tuple(
                    (_renamed(key, within, renamed, inside), _renamed(value, within, renamed, key in within))
                    for key, value in held.fields
                )
            )
    return held
