"""Caches that may hold what people wrote, and so are emptied when a text is blanked or a campaign deleted."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []


def remembered(most: int) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        cached = lru_cache(maxsize=most, typed=True)(function)
        _clearers.append(cached.cache_clear)
        return cast(F, cached)

    return decorate


def forget() -> None:
    for clear in _clearers:
        clear()
