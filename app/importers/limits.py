"""How much one character file may hold. The manual states every one."""

MEGABYTE = 1024 * 1024
FILE_MEGABYTES = 10
FILE = FILE_MEGABYTES * MEGABYTE
UNZIPPED = 50 * MEGABYTE
COLUMNS = 200
ROWS = 10_000  # with anything in them
ROWS_ABOVE_HEADINGS = 50
ENTRIES = 100_000  # Traits, items, aspects and the like, over all the characters of one file
HOUSE_RULES_MEGABYTES = 2
HOUSE_RULES = HOUSE_RULES_MEGABYTES * MEGABYTE
