"""The example: the GM's dashboard and the players' phones, side by side in one browser."""

from fastapi import APIRouter, Request, Response

from app.campaigns import examples
from app.views.hints import next_step
from app.web import render, seats
from app.web.bodies import read_form
from app.web.founders import admit_founder
from app.web.seats import Seated
from app.web.security import require_own_origin

router = APIRouter(include_in_schema=False)


@router.post("/examples/{ruleset}")
async def start_example(request: Request, ruleset: str) -> Response:
    require_own_origin(request)
    admit_founder(request, (await read_form(request)).get("passphrase", ""))
    seated = await examples.create(seats.library_of(request), ruleset)
    response = render.redirect(render.path(request, f"/c/{seated[0].campaign}/together"))
    seats.keep(request, response, seated[0].campaign, [one.token for one in seated])
    return response


@router.get("/c/{campaign}/together")
async def together(request: Request, visit: Seated) -> Response:
    own = await seats.own_seats(request, visit.campaign)
    held = sorted((one.seat for one in own or [visit]), key=lambda seat: not seat.is_gm)
    return render.page(
        request, "example/together.html", visit=visit, seats=held, hint=next_step(visit.viewer)
    )


@router.get("/c/{campaign}/hint")
async def hint(visit: Seated) -> Response:
    return render.shown(next_step(visit.viewer))
