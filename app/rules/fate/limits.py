"""How much of each thing a Fate campaign can hold. The manual states every one."""

INVOKES = 1_000  # in a roll
TRACKS = 12
BOXES = 50
SLOTS = 10
IN_SCENE = 500
FREE_INVOKES = 50
VICTORIES = 10  # that a contest can be played to
MOB = 100
MILESTONES = 24  # whose choices wait for one character
GEAR = 50  # on a sheet
TIED_SKILLS = 20  # for one stunt
IN_ROLE = 10  # skills that share one role
CONDITIONS = 24
CONDITION_BOXES = 10
CONDITION_SHIFTS = 10  # that one box absorbs
