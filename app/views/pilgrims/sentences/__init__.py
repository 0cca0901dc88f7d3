"""This ruleset's events as sentences."""

from app.views.pilgrims.sentences import rolls, sheets

__all__ = ["rolls", "sheets"]
