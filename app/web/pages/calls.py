"""The GM's dialogs for calling a roll and for the order of Turns."""

from fastapi import APIRouter, Response

from app.views.calls.form import call_form
from app.views.reordering import reordering
from app.web import render
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)


@router.get("/call")
async def call(visit: Seated, challenge: bool = False, call: str | None = None) -> Response:
    return render.shown(call_form(visit.viewer, challenge, call))


@router.get("/order")
async def order(visit: Seated) -> Response:
    return render.shown(reordering(visit.viewer))
