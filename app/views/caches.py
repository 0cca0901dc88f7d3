"""The one cache behind the pages.

A cached function takes only immutable arguments, never a state or a viewer, and they are its whole key.
So what it returns cannot go stale, and nothing is ever invalidated: the oldest entries make room.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from sys import getsizeof
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import FIFOCache
from cachetools.keys import hashkey

F = TypeVar("F", bound=Callable[..., Any])
_Entry = tuple[object, tuple[object, ...]]  # a result, and the arguments that it was made from

_MOST_BYTES = 16_000_000
_OVERHEAD = 1_000  # bytes, roughly, for what an entry holds beyond its own outermost objects
_PLAIN = (str, int, frozenset)


def _weight(entry: _Entry) -> int:
    return min(_MOST_BYTES, _OVERHEAD + getsizeof(entry[0]) + sum(map(getsizeof, entry[1])))


# First in, first out, because a hit then costs one look-up. What is still wanted is soon built again.
_cache = FIFOCache[Hashable, _Entry](_MOST_BYTES, _weight)
_writing = Lock()  # the archive's pages are built on other threads


def cached(build: F) -> F:
    """For functions of the state's objects. States share what did not change, so identity is a cheap key."""

    @wraps(build)
    def lookup(*given: object) -> object:
        key = (build, *[one if isinstance(one, _PLAIN) else (id(one),) for one in given])
        try:
            return _cache[key][0]
        except KeyError:
            return _keep(key, build(*given), given)  # while they are held, nothing else can have their ids

    return cast(F, lookup)


def cached_by_value(build: F) -> F:
    """For functions of values that are built afresh, and are often equal to earlier ones."""

    @wraps(build)
    def lookup(*given: object, **named: object) -> object:
        key = hashkey(build, *given, *map(type, given), *named.items())
        try:
            return _cache[key][0]
        except KeyError:
            return _keep(key, build(*given, **named), given)

    return cast(F, lookup)


def forget() -> None:
    """The cache holds what people wrote, so it is emptied when a text is blanked or a campaign deleted."""
    with _writing:
        _cache.clear()


def _keep(key: Hashable, result: object, arguments: tuple[object, ...]) -> object:
    with _writing:
        _cache[key] = result, arguments
    return result
