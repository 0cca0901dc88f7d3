"""Walking through the ids, names and texts of any value, by the types that its fields declare."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from app.rules.values import Id, Mark, Name, Notes, OptionalText, Text, Value, Words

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
    mark: Mark | Words | None = None

    @property
    def names_a_character(self) -> bool:
        return self.mark is Mark.CHARACTER

    @property
    def is_peoples_words(self) -> bool:
        return self.kind is not Kind.ID and self.mark is not Mark.KEYWORD


class _Field(NamedTuple):
    """What a field's type says of the strings in it."""

    kind: Kind | None
    mark: Mark | Words | None


_KINDS = ((Id, Kind.ID), (Name, Kind.NAME), (Text, Kind.TEXT), (OptionalText, Kind.TEXT), (Notes, Kind.TEXT))


def leaves(value: Value, outer: Path = (), mark: Mark | Words | None = None) -> Iterator[Leaf]:
    for name, field in _fields(value, mark).items():
        yield from _leaves((*outer, name), field, getattr(value, name))


def rewritten(
    value: V, change: Callable[[Leaf], str], outer: Path = (), mark: Mark | Words | None = None
) -> V:
    changed = {
        name: _rewritten((*outer, name), field, getattr(value, name), change)
        for name, field in _fields(value, mark).items()
    }
    return value.updated(**changed)


def _leaves(path: Path, field: _Field, inner: object) -> Iterator[Leaf]:
    if type(inner) is str and field.kind:
        yield Leaf(path, field.kind, inner, field.mark)
    elif isinstance(inner, Value):
        yield from leaves(inner, path, field.mark)
    elif isinstance(inner, tuple | dict):
        for one in inner.items() if isinstance(inner, dict) else inner:
            yield from _leaves(path, field, one)


def _rewritten(path: Path, field: _Field, inner: Any, change: Callable[[Leaf], str]) -> Any:
    if type(inner) is str and field.kind:
        return change(Leaf(path, field.kind, inner, field.mark))
    if isinstance(inner, Value):
        return rewritten(inner, change, path, field.mark)
    if isinstance(inner, dict):
        return dict(_rewritten(path, field, pair, change) for pair in inner.items())
    if isinstance(inner, tuple):
        return tuple(_rewritten(path, field, one, change) for one in inner)
    return inner


def _fields(value: Value, outer: Mark | Words | None) -> Mapping[str, _Field]:
    owner: type = type(value)
    return _declared(owner, outer)


@cache
def _declared(owner: type, outer: Mark | Words | None) -> Mapping[str, _Field]:
    hints, fields = get_type_hints(owner, include_extras=True), {}
    for field in dataclasses.fields(owner):
        notes = _annotations(hints[field.name])
        kind = kind_of(hints[field.name])
        mark = next((note for note in notes if isinstance(note, Mark | Words)), None)
        fields[field.name] = _Field(kind, mark if kind is Kind.ID else outer or mark)
    return fields


def kind_of(hint: object) -> Kind | None:
    """What the strings in a field of this type are."""
    notes = _annotations(hint)
    return next((kind for note in notes for alias, kind in _KINDS if note == get_args(alias)[1]), None)


def _annotations(hint: object) -> Iterator[object]:
    """Every part of a type, with all that `Annotated` adds to it."""
    for part in get_args(hint):
        yield part
        yield from _annotations(part)
