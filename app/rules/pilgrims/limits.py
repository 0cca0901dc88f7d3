"""How much a campaign of Pilgrim's Passages can hold. The manual states it."""

JUSTIFICATIONS = 1_000  # in a Roll
