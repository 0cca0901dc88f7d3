"""Fate as its players see it."""
