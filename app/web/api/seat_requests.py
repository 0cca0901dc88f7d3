"""Asking for a seat back, and the GM's answer."""

from fastapi import Request, Response
from pydantic import BaseModel, Field

from app.campaigns import seat_requests, seating
from app.campaigns.seat_requests import NewSeatRequest, SeatAnswer, SeatWanted
from app.rules.engine import problems
from app.web.api.schema import SEATED, api_router, inline_body
from app.web.bodies import read_body
from app.web.seats import Seated, library_of, presented
from app.web.throttle import JOINING, count_asker, count_caller

router = api_router()


class InvitedSeat(BaseModel):
    id: str
    name: str
    role: str = Field(description="`gm`, `player` or `spectator`.")


class InvitedTable(BaseModel):
    name: str
    seats: list[InvitedSeat]


class OwnSeatRequest(BaseModel):
    status: str = Field(description="`waiting`, `let_in`, `refused` or `expired`.")
    seat: str | None


class OpenSeatRequest(BaseModel):
    id: str
    seat: str
    code: str | None = Field(description="Null for a GM's seat: get it from the asker.")


class OpenSeatRequests(BaseModel):
    requests: list[OpenSeatRequest]


@router.get("/invites/{invite}")
async def get_invitation(request: Request, invite: str) -> InvitedTable:
    found = await seating.invitation(library_of(request), invite)
    seats = [InvitedSeat(id=seat.id, name=seat.name, role=seat.role) for seat in found.seats]
    return InvitedTable(name=found.name, seats=seats)


@router.post("/invites/{invite}/seat-requests", status_code=201, openapi_extra=inline_body(SeatWanted))
async def ask_for_seat(request: Request, invite: str) -> NewSeatRequest:
    """The `token` opens nothing until a GM lets it in."""
    count_caller(request, JOINING)
    wanted = problems.read_json(SeatWanted, await read_body(request))
    return await seat_requests.ask(library_of(request), invite, wanted.seat, count_asker(request, invite))


@router.get("/campaigns/{campaign}/seat-requests/mine", openapi_extra=SEATED)
async def get_own_seat_request(request: Request, campaign: str) -> OwnSeatRequest:
    """With the token that asking gave."""
    found = await seat_requests.progress(library_of(request), campaign, presented(request, campaign))
    return OwnSeatRequest(status=found.status, seat=found.seat.id if found.seat else None)


@router.get("/campaigns/{campaign}/seat-requests", openapi_extra=SEATED)
async def list_seat_requests(visit: Seated) -> OpenSeatRequests:
    """For the GM. Oldest first."""
    askers = (await seat_requests.listed(visit)).askers
    return OpenSeatRequests(
        requests=[OpenSeatRequest(id=one.id, seat=one.seat.id, code=one.code) for one in askers]
    )


@router.post(
    "/campaigns/{campaign}/seat-requests/{id}",
    status_code=204,
    response_class=Response,
    openapi_extra=SEATED | inline_body(SeatAnswer),
)
async def answer_seat_request(request: Request, visit: Seated, id: str) -> None:
    """For the GM. The seat's other tokens go on working."""
    await seat_requests.answer(visit, id, problems.read_json(SeatAnswer, await read_body(request)))
