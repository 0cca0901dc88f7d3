"""The odds of a roll, fetched as the choices in its form change. Nothing is committed."""

from fastapi import APIRouter, Request, Response

from app.views.rulesets import VIEWS
from app.web import forms, render
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)


@router.get("/odds")
async def odds(request: Request, visit: Seated) -> Response:
    return render.shown(VIEWS[visit.ruleset].odds(visit.viewer, forms.nested(request.query_params)))
