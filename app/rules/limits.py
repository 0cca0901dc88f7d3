"""How much of each thing a campaign can hold, in any ruleset. The manual states every one."""

NAME = 120
TEXT = 10_000
NOTES = 50_000
NUMBER = 9_999

SEATS = 50
CHARACTERS = 2_000
IN_CONFLICT = 200
ON_SHEET = 500
CONSEQUENCES = 100
EFFECTS = 200
PREPARED = 200
ZONES = 50
NEIGHBOURS = 200  # pairs of zones
LOOSE_DICE = 100
DIE_SIDES = 1_000
JSON_DEPTH = 64
