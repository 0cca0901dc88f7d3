"""The roster's columns for Fate."""
