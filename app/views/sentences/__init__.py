"""The core's events as sentences."""

from app.views.sentences import (
    board,
    calls,
    characters,
    concession,
    conflict,
    deadlines,
    forecasts,
    library,
    scenes,
    table,
    talk,
    world,
)

__all__ = [
    "board",
    "calls",
    "characters",
    "concession",
    "conflict",
    "deadlines",
    "forecasts",
    "library",
    "scenes",
    "table",
    "talk",
    "world",
]
