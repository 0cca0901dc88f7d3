"""This ruleset's events as sentences."""

from app.views.pilgrims.sentences import calls, rolls, sheets

__all__ = ["calls", "rolls", "sheets"]
