"""The game itself, pure: no database, clock, web or global randomness."""
