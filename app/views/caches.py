"""The one cache behind the pages.

A cached function takes only immutable arguments, never a state or a viewer, and they are its whole key.
So what it returns cannot go stale, and nothing is ever invalidated: the oldest entries make room.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from sys import getsizeof
from threading import Lock
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
_Entry = tuple[
    object, tuple[object, ...], int
]  # a result, the arguments that it was made from, and its bytes

_MOST_BYTES = 16_000_000
_OVERHEAD = 1_000  # bytes, roughly, for what an entry holds beyond its own outermost objects
_PLAIN = frozenset({str, int, bool, frozenset, type(None)})

# First in, first out, because a hit then costs one look-up. What is still wanted is soon built again.
# It is not cachetools' FIFOCache, whose look-ups and writes took a seventh of a page's time.
_cache = OrderedDict[Hashable, _Entry]()
_bytes = 0
_writing = Lock()  # the archive's pages are built on other threads


def cached(build: F) -> F:
    """For functions of the state's objects. States share what did not change, so identity is a cheap key."""

    @wraps(build)
    def lookup(*given: object) -> object:
        key = (build, *[one if type(one) in _PLAIN else (id(one),) for one in given])
        if entry := _cache.get(key):
            return entry[0]
        return _keep(key, build(*given), given)  # while they are held, nothing else can have their ids

    return cast(F, lookup)


def cached_by_value(build: F) -> F:
    """For functions of values that are built afresh, and are often equal to earlier ones."""

    @wraps(build)
    def lookup(*given: object, **named: object) -> object:
        key = (build, *given, *map(type, given), *named.items())
        if entry := _cache.get(key):
            return entry[0]
        return _keep(key, build(*given, **named), given)

    return cast(F, lookup)


def forget() -> None:
    """The cache holds what people wrote, so it is emptied when a text is blanked or a campaign deleted."""
    global _bytes
    with _writing:
        _cache.clear()
        _bytes = 0


def _keep(key: Hashable, result: object, arguments: tuple[object, ...]) -> object:
    global _bytes
    entry = result, arguments, _OVERHEAD + getsizeof(result) + sum(map(getsizeof, arguments))
    with _writing:
        if _cache.setdefault(key, entry) is entry:
            _bytes += entry[2]
        while _bytes > _MOST_BYTES:
            _, oldest = _cache.popitem(last=False)
            _bytes -= oldest[2]
    return result
