"""A forecast that the GM shows."""

from app.rules.core import forecasts
from app.rules.state import State
from app.views.forecast import party_chances
from app.views.line import Line, public, tells


@tells(forecasts.ForecastShown)
def _shown(event: forecasts.ForecastShown, before: State, after: State) -> Line:
    chances = ", ".join(f"{one.name} {one.figure}" for one in party_chances(after, event.forecast))
    return public(f"The GM shows the forecast. Chances to win, if it is fought out: {chances}.", "result")


@tells(forecasts.ForecastPutAway)
def _put_away(event: forecasts.ForecastPutAway, before: State, after: State) -> Line:
    return public("The forecast is put away.", "silent")
