"""A forecast as a picture, for the GM or the table, and as the API gives it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from math import ceil, sqrt
from typing import Any

from pydantic_core import from_json

from app.rules.core.forecast_state import Forecast
from app.rules.core.forecasts import ShowForecast
from app.rules.forecast.starting import plain_play
from app.rules.refusal import Unknown
from app.rules.state import State
from app.rules.values import Id, Value
from app.views.document_types import ForecastView
from app.views.part import Choice, Part, Piece
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer, colour, shared
from app.views.words import percent


class Answer(Value):
    forecast: Forecast
    start: State  # that its runs were played from
    prepared: Id | None
    outdated: bool


class Progress(Value):
    done: int | None  # None while other forecasts go first
    runs: int


class Chance(Value):
    name: str
    colour: int
    times: int
    figure: str


class Ending(Value):
    round: int
    height: int  # as a percentage of the likeliest
    figure: str


class Chart(Part):
    template = "forecast/_chart.html"

    id: str
    runs: int
    parties: tuple[Chance, ...]
    characters: tuple[Chance, ...]
    length: str
    round_name: str
    endings: tuple[Ending, ...]
    note: str
    folded: bool  # on the stage, where only the Parties' chances are in sight


class Shown(Part):
    """The one that lies before the table, if any does."""

    template = "forecast/_shown.html"

    chart: Chart | None = None
    commands: bool = False


class Button(Piece):
    template = "forecast/_button.html"

    label: str


class Dialog(Part):
    template = "forecast/_dialog.html"

    prepared: Id | None
    subject: str


class Report(Part):
    """What the dialog holds: progress, a chart, or why there is none."""

    template = "forecast/_report.html"

    prepared: Id | None
    progress: Progress | None = None
    chart: Chart | None = None
    outdated: bool = False
    show: Choice | None = None
    refusal: str = ""
    may_retry: bool = False


class AnswerView(ForecastView):
    outdated: bool
    show: dict[str, Any] | None


def buttons(viewer: Viewer) -> Iterator[Button]:
    play, conflict = viewer.state.play, viewer.state.running
    if viewer.seat.is_gm and conflict and len(conflict.parties) > 1 and not play.forecast:
        yield Button("ask-forecast", "What if they fight on?" if play.concession else "Forecast")


def dialog(viewer: Viewer, prepared: Id | None) -> Dialog:
    viewer.require_gm()
    state = viewer.state
    if prepared and prepared not in state.play.prepared:
        raise Unknown("prepared conflict")
    conflict = state.play.prepared[prepared] if prepared else state.running
    return Dialog(prepared, conflict.objective if conflict else "")


def report(viewer: Viewer, prepared: Id | None, news: Answer | Progress) -> Report:
    if isinstance(news, Progress):
        return Report(prepared, progress=news)
    chart = _chart("asked", news.start, news.forecast, folded=False)
    return Report(prepared, chart=chart, outdated=news.outdated, show=_show(viewer, news))


@shared
def shown(audience: Audience) -> Shown:
    state = audience.state
    if state.play.forecast is None:
        return Shown()
    return Shown(_chart("shown", state, state.play.forecast.forecast, folded=True), audience.commands)


def answer_keys(viewer: Viewer, answer: Answer) -> AnswerView:
    show = _show(viewer, answer)
    command = from_json(show.move.command) if show else None
    return {**keys(answer.start, answer.forecast), "outdated": answer.outdated, "show": command}


def keys(state: State, forecast: Forecast) -> ForecastView:
    conflict, runs = state.conflict, forecast.runs
    early, likely, late = _ended_by(forecast)
    endings = enumerate(forecast.endings, forecast.first_round)
    return {
        "runs": runs,
        "margin": margin(forecast) / 100,
        "parties": [
            {"name": name, "wins": wins / runs}
            for name, wins in zip(conflict.parties, forecast.wins, strict=True)
        ],
        "nobody_wins": (runs - sum(forecast.wins)) / runs,
        "characters": [
            {"id": who, "name": state.name(who), "party": conflict.members[who], "taken_out": times / runs}
            for who, times in forecast.taken_out.items()
        ],
        "length": {
            "likely": likely,
            "early": early,
            "late": late,
            "rounds": [{"round": number, "ends": times / runs} for number, times in endings],
        },
        "assumptions": plain_play(state).assumptions(state),
    }


def margin(forecast: Forecast) -> int:
    """In percentage points: the 95% interval of an even chance, which is the widest."""
    return ceil(100 * 1.96 * sqrt(0.25 / forecast.runs))


def party_chances(state: State, forecast: Forecast) -> tuple[Chance, ...]:
    sides = list(zip(state.conflict.parties, forecast.wins, strict=True))
    chances = [_chance(name, colour(state.conflict, name), wins, forecast) for name, wins in sides]
    if draws := forecast.runs - sum(forecast.wins):
        chances.append(_chance("Nobody", 0, draws, forecast))
    return tuple(chances)


def _show(viewer: Viewer, answer: Answer) -> Choice | None:
    """A prepared conflict is the GM's secret, and may hold hidden characters, so it is never shown."""
    if answer.prepared or answer.outdated:
        return None
    move = viewer.may(ShowForecast(forecast=answer.forecast, seq=viewer.state.seq))
    return Choice("Show the table", move, "It hints at veiled sheets", "primary")


def _chart(id: str, state: State, forecast: Forecast, folded: bool) -> Chart:
    conflict, views = state.conflict, views_of(state)
    early, likely, late = _ended_by(forecast)
    length = f"Likely to end in {views.during(likely)}"
    if early < late:
        length += f", and seldom before {views.during(early)} or after {views.during(late)}"
    characters = (
        _chance(state.name(who), colour(conflict, conflict.members[who]), times, forecast)
        for who, times in forecast.taken_out.items()
    )
    endings = (
        Ending(number, ceil(100 * times / max(forecast.endings)), _figure(times, forecast))
        for number, times in enumerate(forecast.endings, forecast.first_round)
    )
    basis = f"From {forecast.runs} runs, to within {margin(forecast)} points."
    return Chart(
        id,
        forecast.runs,
        party_chances(state, forecast),
        tuple(sorted(characters, key=lambda one: one.colour)),
        f"{length}.",
        views.round_name,
        tuple(endings),
        f"{basis} {plain_play(state).assumptions(state)}",
        folded,
    )


def _chance(name: str, colour: int, times: int, forecast: Forecast) -> Chance:
    return Chance(name, colour, times, _figure(times, forecast))


def _figure(times: int, forecast: Forecast) -> str:
    """A few hundred runs prove nothing impossible, and nothing certain."""
    if times in (0, forecast.runs):
        return ">99%" if times else "<1%"
    return percent(Fraction(times, forecast.runs))


def _ended_by(forecast: Forecast) -> list[int]:
    """The Rounds by which a tenth of the runs had ended, half, and nine tenths."""
    ended = list(accumulate(forecast.endings))
    return [
        forecast.first_round + sum(10 * one < tenths * forecast.runs for one in ended) for tenths in (1, 5, 9)
    ]
