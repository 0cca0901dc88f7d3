"""The parts that pages are made of. Each is one immutable value, so equal ones need rendering only once."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Literal

from app.rules.values import Id, Value


def _hashed_once(hash_of: Callable[[Any], int]) -> Callable[[Any], int]:
    """A part's HTML is looked up by its hash, which takes in every part inside it."""

    def kept(part: Any) -> int:
        known: int | None = getattr(part, "_hash", None)
        if known is None:
            known = part._hash = hash_of(part)
        return known

    return kept


class Part(Value):
    __slots__ = ("_hash",)
    template: ClassVar[str]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.__hash__ = _hashed_once(cls.__hash__)  # type: ignore[assignment]

    def pieces(self) -> "list[Piece]":
        """Those that it holds itself, singly or in a tuple."""
        found: list[Piece] = []
        for field in vars(self).values():
            if type(field) is tuple:
                if field and isinstance(field[0], Part):
                    found += [one for one in field if isinstance(one, Piece)]
            elif isinstance(field, Piece):
                found.append(field)
        return found


class Piece(Part):
    """A part that a push can replace by itself, inside another.

    It renders one element, with an id made from its own. The outer template only places it.
    """

    id: str


class Apart(Piece):
    """Makes a piece of a small part that changes often, inside a large one that seldom does."""

    template = "table/_apart.html"

    content: Part


class Named(Value):
    id: Id
    name: str


class Move(Value):
    """A command that a seat might give now, and the rules' reason if it may not."""

    command: str  # as JSON
    needs: tuple[str, ...]  # the fields that a person has still to fill in
    reason: str | None


class Choice(Value):
    """A button, which says what it costs or ends."""

    label: str
    move: Move
    note: str = ""
    style: Literal["plain", "primary", "grave"] = "plain"
    pressed: bool | None = None
    key: str = ""  # its keyboard shortcut


class Folded(Piece):
    """A closed prompt, which is built only when it is opened."""

    template = "table/_folded.html"

    title: str


class Prompt(Piece):
    """A question that buttons alone can answer."""

    template = "table/_prompt.html"

    title: str
    choices: tuple[Choice, ...]
    text: str = ""
    urgent: bool = False  # play is waiting on it
    more: tuple[Choice, ...] | None = ()  # past the first screenful; None while they are folded away


def moves_in(value: object) -> Iterator[Move]:
    if isinstance(value, Move):
        yield value
    elif isinstance(value, Value | tuple):
        for inner in value if isinstance(value, tuple) else vars(value).values():
            yield from moves_in(inner)


def pieces_in(part: Part) -> Iterator[Piece]:
    """At any depth."""
    for piece in part.pieces():
        yield piece
        yield from pieces_in(piece)
