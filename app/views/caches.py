"""The one cache behind the pages.

A cached function takes only immutable arguments, never a state or a viewer, and they are its whole key.
So what it returns cannot go stale, and nothing is ever invalidated: the least used entries make room.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from sys import getsizeof
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache

F = TypeVar("F", bound=Callable[..., Any])
_Entry = tuple[object, tuple[object, ...]]  # a result, and the arguments that it was made from

_MOST_BYTES = 16_000_000
_OVERHEAD = 1_000  # bytes, roughly, for what an entry holds beyond its own outermost objects
_PLAIN = (str, int, frozenset)


def _weight(entry: _Entry) -> int:
    return min(_MOST_BYTES, _OVERHEAD + getsizeof(entry[0]) + sum(map(getsizeof, entry[1])))


_cache = LRUCache[Hashable, _Entry](_MOST_BYTES, _weight)
_lock = Lock()  # the archive's pages are built on other threads


def cached(build: F) -> F:
    """For functions of the state's objects. States share what did not change, so identity is a cheap key."""
    return _cached(build, lambda given: [one if isinstance(one, _PLAIN) else (id(one),) for one in given])


def cached_by_value(build: F) -> F:
    """For functions of values that are built afresh, and are often equal to earlier ones."""
    return _cached(build, list)


def forget() -> None:
    """The cache holds what people wrote, so it is emptied when a text is blanked or a campaign deleted."""
    with _lock:
        _cache.clear()


def _cached(build: F, keys: Callable[[tuple[object, ...]], list[Any]]) -> F:
    @wraps(build)
    def lookup(*arguments: object) -> object:
        key = (build, *keys(arguments))
        try:
            with _lock:
                return _cache[key][0]
        except KeyError:
            result = build(*arguments)
        with _lock:
            _cache[key] = result, arguments  # while they are held, no other object can have their ids
        return result

    return cast(F, lookup)
