"""This ruleset's events as sentences."""

from app.views.fate.sentences import (
    calls,
    contests,
    gear,
    growth,
    lists,
    mobs,
    recovery,
    rolls,
    scene,
    sheets,
)

__all__ = ["calls", "contests", "gear", "growth", "lists", "mobs", "recovery", "rolls", "scene", "sheets"]
