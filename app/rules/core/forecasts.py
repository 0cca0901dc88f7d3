"""Showing the table a forecast of the running conflict, for as long as it holds."""

from typing import Literal

from pydantic import Field

from app.rules.core.forecast_state import Forecast, ShownForecast
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Invalid
from app.rules.state import State
from app.rules.values import Seq


class ForecastShown(Event, type="forecast.shown"):
    forecast: Forecast

    def apply(self, state: State) -> State:
        return state.with_play(forecast=ShownForecast(self.forecast, state.table.settings))


class ForecastPutAway(Event, type="forecast.put_away"):
    def apply(self, state: State) -> State:
        return state.with_play(forecast=None)


class ShowForecast(Command):
    """Show everyone a forecast of the running conflict. The forecast's `show` is this command, filled in."""

    roles = GM_ONLY
    deed = "showing the forecast"

    type: Literal["forecast.show"] = "forecast.show"
    forecast: Forecast
    seq: Seq = Field(description="At which it held. Refused as `stale` if play has moved on since.")

    def run(self, game: Game) -> None:
        game.conflict()
        state = game.state
        if max(state.step, state.play.last_deed.seq if state.play.last_deed else 0) > self.seq:
            raise AgainstRules("stale", "Play has moved on since that forecast. Run it again.")
        if not fits(state, self.forecast):
            raise Invalid("Those figures are not a forecast of this conflict.")
        game.record(ForecastShown(self.forecast))


class PutForecastAway(Command):
    """Take the forecast off the table."""

    roles = GM_ONLY
    deed = "putting the forecast away"

    type: Literal["forecast.put_away"] = "forecast.put_away"

    def run(self, game: Game) -> None:
        if game.state.play.forecast:
            game.record(ForecastPutAway())


def fits(state: State, forecast: Forecast) -> bool:
    """Whether it is about the running conflict's Parties and those still in it, who are never hidden."""
    conflict = state.running
    return (
        conflict is not None
        and forecast.adds_up
        and len(forecast.wins) == len(conflict.parties)
        and forecast.taken_out.keys() == set(conflict.present)
    )


def still_holds(then: State, now: State) -> bool:
    """Whether all that a run reads is as it was. A forecast outlasts the bargaining that it informs."""
    was, play = then.play, now.play
    return (
        (was.conflict, was.own, was.characters) == (play.conflict, play.own, play.characters)
        and then.table.settings == now.table.settings
        and (was.points == play.points or bool(was.concession and play.concession))
    )


def unless_outdated(before: State, after: State, undone: bool) -> State:
    """The state after a command, without a forecast that it has outdated. An undo brings one back."""
    shown = after.play.forecast
    if shown is None or (shown.settings == after.table.settings and (undone or still_holds(before, after))):
        return after
    return after.with_play(forecast=None)
