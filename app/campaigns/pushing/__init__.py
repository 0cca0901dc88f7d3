"""Web Push: what a seat is told when it is not looking at the table, and how that reaches its browsers."""
