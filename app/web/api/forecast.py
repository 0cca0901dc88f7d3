"""The forecast, for programs."""

from typing import Annotated

from fastapi import Query, Request

from app.campaigns.forecasts import asking
from app.views import forecast
from app.web.api.schema import SEATED, api_router
from app.web.seats import Seated

router = api_router()

Prepared = Annotated[
    str | None, Query(description="A prepared conflict or scene. Left out, the running one.")
]


@router.get("/campaigns/{campaign}/forecast", openapi_extra=SEATED)
async def get_forecast(request: Request, visit: Seated, prepared: Prepared = None) -> forecast.AnswerView:
    """For the GM: how the conflict is likely to go if it is fought out. It takes a few seconds."""
    answer = await asking.answer(request.app.state.forecaster, visit, prepared or None)
    return forecast.answer_keys(visit.viewer, answer)
