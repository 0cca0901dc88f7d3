"""The forecast: a conflict played out many times, with plain moves, on a copy of the state."""
