"""This ruleset's events as sentences."""

from app.views.fate.sentences import calls, rolls, scene, sheets

__all__ = ["calls", "rolls", "scene", "sheets"]
