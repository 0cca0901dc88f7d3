"""The settings screen, and what a change of house rules would do."""
