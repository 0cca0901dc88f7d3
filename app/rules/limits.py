"""How much of each thing a campaign can hold, in any ruleset. The manual states every one."""

NAME = 120
TEXT = 10_000
NOTES = 50_000
NUMBER = 9_999

SEATS = 50
DEVICES = 10  # tokens of one seat
SEAT_REQUESTS = 20  # waiting at once
REQUESTS_FOR_A_SEAT = 3
SEAT_REQUEST_HOURS = 24
SUBSCRIPTIONS = 10  # browsers that are sent one seat's notifications
CHARACTERS = 2_000
IN_CONFLICT = 200
ON_SHEET = 500
CONSEQUENCES = 100
EFFECTS = 200
PREPARED = 200  # conflicts, and as many scenes
PLANNED = 50  # zones in a prepared scene, and as many aspects
TEMPLATES = 250
WORLD = 300
ON_ENTRY = 10  # aspects of one entry in the world
COUNTDOWNS = 12
COUNTDOWN_BOXES = 20
ZONES = 50
NEIGHBOURS = 200  # pairs of zones
CALLS = 10  # open at once
TASKS = 20  # in a call
CALLED = 60  # rolls in a call
LOOSE_DICE = 100
DIE_SIDES = 1_000
JSON_DEPTH = 64
DEADLINE_SECONDS = 2_592_000  # 30 days

FORECAST_CHARACTERS = 24
FORECAST_ROUNDS = 100  # in one run
FORECAST_MOVES = 100_000  # in all its runs

PICTURE_MEGABYTES = 20
PICTURE_MEGAPIXELS = 60
PICTURES = 1_000
PICTURES_MEGABYTES = 100
UNUSED_PICTURES = 50  # from one seat
