"""The GM's dialog for a forecast."""

from fastapi import APIRouter, Request, Response

from app.campaigns.forecasts import asking
from app.rules.refusal import AgainstRules, Busy, Unknown
from app.views import forecast
from app.web import render
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)

_PATIENCE = 0.5  # seconds between one report of progress and the next


@router.get("/forecast")
async def dialog(visit: Seated, prepared: str | None = None) -> Response:
    return render.shown(forecast.dialog(visit.viewer, prepared or None))


@router.post("/forecast")
async def report(request: Request, visit: Seated, prepared: str | None = None, new: bool = False) -> Response:
    """Starts one, or says how the latest stands. It changes nothing in the campaign."""
    prepared = prepared or None
    try:
        news = await asking.follow(request.app.state.forecaster, visit, prepared, new, _PATIENCE)
    except (AgainstRules, Unknown, Busy) as refusal:
        may_retry = isinstance(refusal, Busy)
        return render.shown(forecast.Report(prepared, refusal=refusal.detail, may_retry=may_retry))
    return render.shown(forecast.report(visit.viewer, prepared, news))
