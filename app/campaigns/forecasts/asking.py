"""A GM asks for a forecast. The latest few are kept, so asking again costs nothing until play moves on."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from app.campaigns.cached_campaign import CachedCampaign
from app.campaigns.forecasts.forecaster import Forecaster, Job
from app.campaigns.forecasts.worker import Order
from app.campaigns.seat_session import SeatSession
from app.rules.core.forecasts import still_holds
from app.rules.forecast import runs
from app.rules.forecast.starting import starting_state
from app.rules.refusal import Busy, Refusal
from app.rules.rulesets import ruleset_of
from app.rules.state import State
from app.rules.values import Id, without
from app.views.forecast import Answer, Progress

_KEPT = 8  # for each campaign


@dataclass
class _Question:
    state: State
    prepared: Id | None
    job: Job

    def holds(self, now: State) -> bool:
        then, id = self.state.play, self.prepared or ""
        laid_out = [(play.prepared.get(id), play.plans.get(id)) for play in (then, now.play)]
        return laid_out[0] == laid_out[1] and still_holds(self.state, now)


_questions = WeakKeyDictionary[CachedCampaign, dict[Id | None, _Question]]()


async def answer(forecaster: Forecaster, visit: SeatSession, prepared: Id | None) -> Answer:
    """For play as it stands, however long that takes."""
    question = _question(forecaster, visit, prepared, afresh=True)
    await question.job.wait()
    return _answer(visit, question)


async def follow(
    forecaster: Forecaster, visit: SeatSession, prepared: Id | None, afresh: bool, seconds: float
) -> Answer | Progress:
    """How it stands after so many seconds at most. Unless asked `afresh`, an outdated one will do."""
    question = _question(forecaster, visit, prepared, afresh)
    job = question.job
    await job.wait(seconds)
    return _answer(visit, question) if job.outcome.done() else Progress(job.runs_done, job.order.runs)


def _question(forecaster: Forecaster, visit: SeatSession, prepared: Id | None, afresh: bool) -> _Question:
    visit.viewer.require_gm()
    state, kept = visit.live.state, _questions.get(visit.live, {})
    known = kept.get(prepared)
    if known and known.state.table.blanked_at == state.table.blanked_at:
        failed = known.job.outcome.done() and isinstance(known.job.outcome.result(), Busy)
        if not afresh or (known.holds(state) and not failed):
            return known
    start = starting_state(state, prepared)
    present = tuple((start if prepared else state).conflict.present)
    job = forecaster.submit(visit.campaign, Order(ruleset_of(state), start, present, runs.RUNS))
    question = _Question(state, prepared, job)
    _questions[visit.live] = dict([*without(kept, prepared).items(), (prepared, question)][-_KEPT:])
    return question


def _answer(visit: SeatSession, question: _Question) -> Answer:
    visit.viewer.require_gm()  # the seat may have changed meanwhile
    outcome = question.job.outcome.result()
    if isinstance(outcome, Refusal):
        raise outcome.with_traceback(None)
    return Answer(outcome, question.job.order.start, question.prepared, not question.holds(visit.live.state))
