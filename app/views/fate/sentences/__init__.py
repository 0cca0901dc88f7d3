"""This ruleset's events as sentences."""

from app.views.fate.sentences import rolls, scene, sheets

__all__ = ["rolls", "scene", "sheets"]
