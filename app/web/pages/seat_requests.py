"""Asking for a seat back, waiting to be let in, and the GM's answer."""

from fastapi import APIRouter, Request, Response

from app.campaigns import seat_requests, seating
from app.campaigns.seat_requests import SeatAnswer, SeatWanted
from app.rules import limits
from app.rules.engine import problems
from app.web import render, seats
from app.web.bodies import read_form
from app.web.pages.moves import done
from app.web.seats import Seated
from app.web.security import require_own_origin
from app.web.throttle import JOINING, count_asker, count_caller

router = APIRouter(include_in_schema=False)


@router.post("/join/{invite}/ask")
async def ask(request: Request, invite: str) -> Response:
    """A browser that asks twice for one seat keeps its request and its code."""
    require_own_origin(request)
    count_caller(request, JOINING)
    library, seat = seats.library_of(request), problems.read(SeatWanted, await read_form(request)).seat
    campaign = (await seating.invitation(library, invite)).campaign
    own, held = await seats.own_seats(request, campaign), seats.held(request, campaign)
    if any(visit.seat.id == seat for visit in own):
        return render.redirect(render.path(request, f"/c/{campaign}", seat=seat))
    response = render.redirect(render.path(request, f"/c/{campaign}/waiting"))
    earlier = await seat_requests.progress(library, campaign, held)
    if not (earlier.status == "waiting" and earlier.seat and earlier.seat.id == seat):
        asked = await seat_requests.ask(library, invite, seat, count_asker(request, invite), held)
        seats.keep(request, response, campaign, [*(visit.token for visit in own), asked.token])
    return response


@router.get("/c/{campaign}/waiting")
async def waiting(request: Request, campaign: str) -> Response:
    holding = seats.presented(request, campaign)
    found = await seat_requests.progress(seats.library_of(request), campaign, holding)
    if found.status == "let_in" and found.seat:
        seat = found.seat.id if len(holding) > 1 else None
        return render.redirect(render.path(request, f"/c/{campaign}", seat=seat))
    context = {"campaign": campaign, "asked": found, "hours": limits.SEAT_REQUEST_HOURS}
    return render.page(request, "join/waiting.html", **context)


@router.post("/c/{campaign}/seat-requests/{id}")
async def answer(request: Request, visit: Seated, id: str) -> Response:
    form = await read_form(request)
    given = {name: form[name] for name in SeatAnswer.model_fields if form.get(name, "").strip()}
    await seat_requests.answer(visit, id, problems.read(SeatAnswer, given))
    return done(visit.seq)
