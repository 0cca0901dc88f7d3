"""What a tap on the board fetches."""

from fastapi import APIRouter, Request, Response

from app.rules.engine import problems
from app.views import zone_tools
from app.web import forms, render
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)


@router.get("/tokens")
async def tokens_in_hand(request: Request, visit: Seated) -> Response:
    """The query holds the board's form."""
    ticked = {name: value for name, value in request.query_params.items() if name.startswith("characters.")}
    picked = problems.read(zone_tools.Picked, forms.nested(ticked))
    return render.shown(zone_tools.in_hand(visit.viewer, picked.characters))


@router.get("/zones")
async def board_tools(visit: Seated) -> Response:
    return render.shown(zone_tools.board_tools(visit.viewer))


@router.get("/zones/{zone}")
async def one_zone(visit: Seated, zone: str) -> Response:
    return render.shown(zone_tools.zone_tools(visit.viewer, zone))
