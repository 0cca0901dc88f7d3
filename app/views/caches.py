"""The one cache behind the pages.

A cached function takes only immutable arguments, never a state or a viewer, and they are its whole key.
So what it returns cannot go stale, and nothing is ever invalidated: entries that go unused make room.
"""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from sys import getsizeof
from threading import Lock
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_MOST_BYTES = 16_000_000
_OVERHEAD = 1_000  # bytes, roughly, for what an entry holds beyond its own outermost objects


@dataclass(slots=True)
class _Entry:
    key: Hashable
    result: object
    arguments: tuple[object, ...]  # while they are held, nothing else can have their ids
    size: int
    used: bool = False  # since it last joined the queue


# A second-chance queue: like least-recently-used, but a hit costs only one look-up.
# It is not one of cachetools' caches, whose look-ups and writes took a seventh of a page's time.
_cache: dict[Hashable, _Entry] = {}
_queue = deque[_Entry]()
_bytes = 0
_writing = Lock()  # the archive's pages are built on other threads


def cached(build: F) -> F:
    """For functions of the state's objects. States share what did not change, so identity is a cheap key."""

    @wraps(build)
    def lookup(*given: object) -> object:
        key = (build, *map(id, given))
        if entry := _cache.get(key):
            entry.used = True
            return entry.result
        return _keep(key, build(*given), given)

    return cast(F, lookup)


def cached_by_value(build: F) -> F:
    """For functions of values that are built afresh, and are often equal to earlier ones.

    Types are in the key because a Markup equals the plain text that must be escaped.
    """

    @wraps(build)
    def lookup(*given: object, **named: object) -> object:
        key = (build, *given, *map(type, given), *named.items(), *map(type, named.values()))
        if entry := _cache.get(key):
            entry.used = True
            return entry.result
        return _keep(key, build(*given, **named), given)

    return cast(F, lookup)


def forget() -> None:
    """The cache holds what people wrote, so it is emptied when a text is blanked or a campaign deleted."""
    global _bytes
    with _writing:
        _cache.clear()
        _queue.clear()
        _bytes = 0


def _keep(key: Hashable, result: object, arguments: tuple[object, ...]) -> object:
    global _bytes
    entry = _Entry(key, result, arguments, _OVERHEAD + getsizeof(result) + sum(map(getsizeof, arguments)))
    with _writing:
        if _cache.setdefault(key, entry) is entry:
            _queue.append(entry)
            _bytes += entry.size
        while _bytes > _MOST_BYTES:
            oldest = _queue.popleft()
            if oldest.used:
                oldest.used = False
                _queue.append(oldest)
            else:
                del _cache[oldest.key]
                _bytes -= oldest.size
    return result
