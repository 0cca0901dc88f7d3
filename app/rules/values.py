"""Immutable values, and the kinds of text and number that they hold."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import wraps
from typing import Annotated, Any, Generic, Self, TypeVar, cast, dataclass_transform

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints

from app.rules import limits

K = TypeVar("K")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])


class FieldOf(Generic[V]):
    """The type of `**changes` to a V. mypy checks each name and value, through `scripts/mypy_fields.py`."""


@dataclass_transform(frozen_default=True)
class Value:
    """Every subclass is a dataclass that is never changed.

    mypy holds it to that: `frozen=True` would too, but makes each one three times as slow to build.
    """

    __slots__ = ("_memo",)  # for `memoized`. A slot is not in `vars`, so it is never copied or stored
    __pydantic_config__ = ConfigDict(extra="forbid")

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        dataclass(unsafe_hash=True)(cls)

    def __getstate__(self) -> dict[str, Any]:
        """For pickling, without what is memoized."""
        return vars(self)

    def but(self, **changes: FieldOf[Self]) -> Self:
        """A changed copy, like `dataclasses.replace` at a fraction of its cost."""
        copy = object.__new__(type(self))
        copy.__dict__ = fields = self.__dict__ | changes  # type: ignore[misc]  # subclasses have one
        if len(fields) != len(self.__dict__):
            raise TypeError(f"{type(self).__name__} lacks one of {list(changes)}")
        return copy

    def updated(self, **changes: FieldOf[Self]) -> Self:
        """Like `but`, except that what has not changed stays the same object, for caches to know it by."""
        real = {field: new for field, new in changes.items() if not _same(new, getattr(self, field))}
        return self.but(**real) if real else self


def _same(new: object, old: Any) -> bool:
    return new is old or (new == old and (not isinstance(new, dict) or list(new) == list(old)))


def memoized(function: F) -> F:
    """Keep a function's results on its first argument, a Value. They must depend on the arguments alone."""

    @wraps(function)
    def wrapper(value: Any, *arguments: object) -> object:
        try:
            memo = value._memo
        except AttributeError:
            memo = value._memo = {}
        key = (function, arguments)
        if key not in memo:
            memo[key] = function(value, *arguments)
        return memo[key]

    return cast(F, wrapper)


_BREAKS_A_NAME = re.compile("[\x00-\x1f\x7f\x85\u2028\u2029]")


def _storable(text: str) -> str:
    if "\x00" in text:  # Postgres refuses it, and both databases must behave alike
        raise ValueError("cannot hold a NUL character")
    return text


def _one_line(text: str) -> str:
    if _BREAKS_A_NAME.search(text):
        raise ValueError("must be one line, with no tabs or control characters")
    return text


def _not_blank(text: str) -> str:
    if text.isspace():
        raise ValueError("cannot be empty")
    return text


def _not_zero(number: int) -> int:
    if number == 0:
        raise ValueError("cannot be 0")
    return number


Id = Annotated[str, StringConstraints(min_length=1, max_length=limits.NAME), AfterValidator(_one_line)]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME),
    AfterValidator(_one_line),
]
OptionalText = Annotated[str, StringConstraints(max_length=limits.TEXT), AfterValidator(_storable)]
Text = Annotated[
    str,
    StringConstraints(min_length=1, max_length=limits.TEXT),
    AfterValidator(_storable),
    AfterValidator(_not_blank),
]
Notes = Annotated[str, StringConstraints(max_length=limits.NOTES), AfterValidator(_storable)]


class Mark(Enum):
    """What a field holds, as part of its type. On a field that is a Value, it covers the words inside."""

    CHARACTER = auto()  # the id of a character or an account, which an import checks
    KEYWORD = auto()  # a word that the rules go by, which blanking leaves
    PICTURE = auto()  # the id of a picture, which erasing the picture replaces with None


@dataclass(frozen=True)
class Words:
    """Marks a field of an event as a person's words, which can be blanked."""

    label: str  # what people call the field
    linked: bool = False  # the rules match copies of it by name, so all are blanked together


CharacterId = Annotated[Id, Mark.CHARACTER]
Keyword = Annotated[Name, Mark.KEYWORD]
Picture = Annotated[Id, Mark.PICTURE] | None  # in an event or the state
# In a command, where None leaves the picture as it is, and "" takes it away.
PictureChoice = Annotated[str, StringConstraints(max_length=limits.NAME), AfterValidator(_one_line)] | None

Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Amount = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Count = Annotated[int, Field(ge=1, le=limits.NUMBER)]
Modifier = Annotated[Number, AfterValidator(_not_zero)]
END = 2**31 - 1  # the last `seq` that Postgres's integers hold
Seq = Annotated[int, Field(ge=0, lt=END + 1)]

NonZero = AfterValidator(_not_zero)

# Accents in Latin, Greek and Cyrillic, and Hebrew's and Arabic's optional vowel marks.
# Other scripts' marks spell different words, so they stay.
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652]")
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "’": "'"})


def match_key(text: str) -> str:
    """The text in lower case and without accents, for comparing and searching."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_STROKED)


def without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    rest = dict(mapping)
    rest.pop(key, None)
    return rest


def except_for(items: Iterable[V], unwanted: V) -> tuple[V, ...]:
    return tuple(item for item in items if item != unwanted)
