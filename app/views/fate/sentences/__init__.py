"""This ruleset's events as sentences."""

from app.views.fate.sentences import calls, mobs, rolls, scene, sheets

__all__ = ["calls", "mobs", "rolls", "scene", "sheets"]
