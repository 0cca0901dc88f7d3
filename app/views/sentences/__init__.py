"""The core's events as sentences."""

from app.views.sentences import characters, concession, conflict, table

__all__ = ["characters", "concession", "conflict", "table"]
