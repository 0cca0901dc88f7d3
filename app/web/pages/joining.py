"""Invites and seat links. Opening one changes nothing, because chat apps fetch links for previews."""

from fastapi import APIRouter, Request, Response

from app.campaigns import seat_requests, seating, tokens
from app.campaigns.seat_session import SeatSession
from app.rules.engine import problems
from app.rules.refusal import Refusal
from app.web import render, seats
from app.web.bodies import read_form
from app.web.errors import status_of
from app.web.security import require_own_origin
from app.web.throttle import JOINING, count_caller

router = APIRouter(include_in_schema=False)


@router.get("/join/{invite}")
async def invitation(request: Request, invite: str) -> Response:
    return await _join_page(request, invite, name="")


@router.post("/join/{invite}")
async def join(request: Request, invite: str) -> Response:
    """Someone who has a seat already gets it back, unless they ask for one more for somebody else."""
    require_own_origin(request)
    count_caller(request, JOINING)
    form, library = await read_form(request), seats.library_of(request)
    campaign = (await seating.invitation(library, invite)).campaign
    own = await seats.own_seats(request, campaign)
    key, another = form.pop("key", None), form.pop("another", None)
    warned_of = form.pop("namesake", None)
    if own and not another:
        return sit(request, campaign, own, own[0].seat.id, own[0].token)
    try:
        newcomer = problems.read(seating.Newcomer, form)
        namesake = await seating.namesake(library, invite, newcomer.name, key)
        if namesake and namesake.id != warned_of:
            return await _join_page(request, invite, newcomer.name, namesake=namesake)
        seated = await seating.join(library, invite, newcomer, key)
    except Refusal as refusal:
        return await _join_page(request, invite, form.get("name", ""), refusal)
    if held := seats.held(request, campaign):  # the cookie is about to lose the token of any request
        await seat_requests.withdraw(library, campaign, held)
    return sit(request, campaign, own, seated.seat, seated.token)


@router.get("/seat/{token}")
async def seat_link(request: Request, token: str) -> Response:
    visit = await seating.by_token(seats.library_of(request), token)
    return render.page(request, "join/seat.html", campaign=visit.name, seat=visit.seat)


@router.post("/seat/{token}")
async def take_seat(request: Request, token: str) -> Response:
    require_own_origin(request)
    count_caller(request, JOINING)
    visit = await seating.by_token(seats.library_of(request), token)
    await seat_requests.withdraw(
        seats.library_of(request), visit.campaign, seats.held(request, visit.campaign)
    )
    return sit(request, visit.campaign, await seats.own_seats(request, visit.campaign), visit.seat.id, token)


async def _join_page(
    request: Request, invite: str, name: str, refusal: Refusal | None = None, namesake: object = None
) -> Response:
    found = await seating.invitation(seats.library_of(request), invite)
    own = [visit.seat for visit in await seats.own_seats(request, found.campaign)]
    status = status_of(refusal) if refusal else 200
    context = {"invitation": found, "own": own, "name": name, "refusal": refusal, "key": tokens.new_secret()}
    return render.page(request, "join/join.html", status, invite=invite, namesake=namesake, **context)


def sit(
    request: Request, campaign: str, own: list[SeatSession], seat: str, token: str, to: str = ""
) -> Response:
    """A seat that the browser holds already keeps its token, which notifications are tied to."""
    token = next((visit.token for visit in own if visit.seat.id == seat), token)
    holding = [*(visit.token for visit in own), token]
    response = render.redirect(
        render.path(request, f"/c/{campaign}{to}", seat=seat if holding[0] != token else None)
    )
    seats.keep(request, response, campaign, holding)
    return response
