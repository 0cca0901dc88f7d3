"""Walking through the ids, names and texts of any value, by the types that its fields declare."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from app.rules.values import Id, Name, Notes, OptionalText, Text, Value

V = TypeVar("V", bound=Value)
Path = tuple[str, ...]  # the names of fields, from the outermost in


class Kind(Enum):
    ID = auto()
    NAME = auto()
    TEXT = auto()


class Leaf(NamedTuple):
    path: Path
    kind: Kind
    text: str


class FieldNames(Value):
    """What the types of events' fields do not tell. A name may be dotted, as in `tracks.name`."""

    characters: tuple[str, ...] = ()  # ids of characters or accounts, which an import checks
    rules_own: tuple[str, ...] = ()  # words that the rules go by, which blanking leaves
    labels: tuple[tuple[str, str], ...] = ()  # what people call each field that holds their words
    linked: tuple[str, ...] = ()  # labels of names that the rules match up, so all copies are blanked as one
    stock: tuple[str, ...] = ()  # words that the rules put where a person's could be
    lead_ins: tuple[str, ...] = ()  # how the rules begin a transfer's reason that ends in a person's words

    def names_a_character(self, leaf: Leaf) -> bool:
        return leaf.kind is Kind.ID and _is_among(leaf.path, self.characters)

    def is_peoples_words(self, leaf: Leaf) -> bool:
        return leaf.kind is not Kind.ID and not _is_among(leaf.path, self.rules_own)

    def label(self, event: str, leaf: Leaf) -> str | None:
        """By the longest ending of the event's type and the path, as in `chat.said.text` or `text`."""
        labels, whole = dict(self.labels), (event, *leaf.path)
        endings = (".".join(whole[start:]) for start in range(len(whole)))
        return next((labels[ending] for ending in endings if ending in labels), None)

    def __or__(self, other: "FieldNames") -> "FieldNames":
        return FieldNames(**{name: own + vars(other)[name] for name, own in vars(self).items()})


_KINDS = ((Id, Kind.ID), (Name, Kind.NAME), (Text, Kind.TEXT), (OptionalText, Kind.TEXT), (Notes, Kind.TEXT))


def leaves(value: Value, outer: Path = ()) -> Iterator[Leaf]:
    owner: type = type(value)
    for field, kind in _kinds(owner).items():
        yield from _leaves((*outer, field), kind, getattr(value, field))


def rewritten(value: V, change: Callable[[Leaf], str], outer: Path = ()) -> V:
    owner: type = type(value)
    changed = {
        field: _rewritten((*outer, field), kind, getattr(value, field), change)
        for field, kind in _kinds(owner).items()
    }
    return value.but(**changed)


def _is_among(path: Path, names: tuple[str, ...]) -> bool:
    return path[-1] in names or ".".join(path[-2:]) in names


def _leaves(path: Path, kind: Kind | None, inner: object) -> Iterator[Leaf]:
    if type(inner) is str and kind:
        yield Leaf(path, kind, inner)
    elif isinstance(inner, Value):
        yield from leaves(inner, path)
    elif isinstance(inner, tuple | dict):
        for one in inner.items() if isinstance(inner, dict) else inner:
            yield from _leaves(path, kind, one)


def _rewritten(path: Path, kind: Kind | None, inner: Any, change: Callable[[Leaf], str]) -> Any:
    if type(inner) is str and kind:
        return change(Leaf(path, kind, inner))
    if isinstance(inner, Value):
        return rewritten(inner, change, path)
    if isinstance(inner, dict):
        return dict(_rewritten(path, kind, pair, change) for pair in inner.items())
    if isinstance(inner, tuple):
        return tuple(_rewritten(path, kind, one, change) for one in inner)
    return inner


@cache
def _kinds(owner: type) -> Mapping[str, Kind | None]:
    hints = get_type_hints(owner, include_extras=True)
    return {field.name: _kind(hints[field.name]) for field in dataclasses.fields(owner)}


def _kind(hint: object) -> Kind | None:
    known = next((kind for alias, kind in _KINDS if hint == alias), None)
    return known or next(filter(None, map(_kind, get_args(hint))), None)
