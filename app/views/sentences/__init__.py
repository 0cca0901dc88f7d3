"""The core's events as sentences."""

from app.views.sentences import board, characters, concession, conflict, table

__all__ = ["board", "characters", "concession", "conflict", "table"]
