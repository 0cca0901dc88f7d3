"""Forecasts of a table that is played in memory, worked out in this process."""

from app.rules.forecast import runs
from app.rules.forecast.starting import starting_state


def forecast(table, how_many=40, prepared=None):
    start = starting_state(table.state, prepared)
    present = (start if prepared else table.state).conflict.present
    return runs.count(start, present, list(runs.play_runs(start, how_many)))


def start_duel(table, type="conflict.start"):
    """Between the characters called One and Other."""
    parties = [{"name": f"{name}'s", "characters": [table.id(name)]} for name in ("One", "Other")]
    opening = {"initiator": "One"} if table.state.table.ruleset == "pilgrims" else {}
    return table.do(type, objective="Hold the bridge", parties=parties, **opening)
