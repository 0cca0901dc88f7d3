"""Exporting and importing a whole campaign as one JSON file."""
