"""The core's events as sentences."""

from app.views.sentences import board, characters, concession, conflict, scenes, table, world

__all__ = ["board", "characters", "concession", "conflict", "scenes", "table", "world"]
