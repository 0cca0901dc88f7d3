"""Campaigns, their seats, and the view."""

from typing import Annotated, Any

from fastapi import Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from app.campaigns import seating
from app.rules.engine import problems
from app.views.document import view
from app.views.document_types import CharacterView, ConcessionView, ConflictView, MoveView, SeatView, WaitView
from app.web.api.schema import SEATED, api_router, json_body
from app.web.bodies import read_body
from app.web.founders import PASSPHRASE_HEADER, admit_founder
from app.web.seats import Seated, library_of
from app.web.throttle import JOINING, count_caller

router = api_router()

Object = dict[str, Any]


class View(BaseModel):
    """What one seat may see. Clients must accept new keys and new values."""

    model_config = ConfigDict(extra="allow")

    seq: int
    step: int = Field(description="Send it with a command to have a stale one refused.")
    seats: list[SeatView]
    characters: list[CharacterView]
    conflict: ConflictView | None = Field(description="The running one, else the latest.")
    roll: Object | None
    last_roll: Object | None
    concession: ConcessionView | None
    waiting: list[WaitView] = Field(description="Everyone who owes a move: `seat`, `character`, `for`.")
    moves: list[MoveView] = Field(
        description="The page's buttons: `command`, what it `needs`, and any `reason` not."
    )


class NewToken(BaseModel):
    token: str


class Invite(BaseModel):
    invite: str


@router.post("/campaigns", status_code=201, openapi_extra=json_body("NewCampaign") | PASSPHRASE_HEADER)
async def found_campaign(request: Request) -> seating.Founded:
    admit_founder(request)
    return await seating.found(
        library_of(request), problems.read_json(seating.NewCampaign, await read_body(request))
    )


@router.post("/invites/{invite}", status_code=201, openapi_extra=json_body("Newcomer"))
async def join_campaign(request: Request, invite: str) -> seating.NewSeat:
    count_caller(request, JOINING)
    newcomer = problems.read_json(seating.Newcomer, await read_body(request))
    return await seating.join(library_of(request), invite, newcomer)


@router.get("/campaigns/{campaign}", response_model=View, openapi_extra=SEATED)
async def get_view(
    visit: Seated,
    at: Annotated[
        int | None, Query(ge=0, description="A past `seq`: the last whole command by then.")
    ] = None,
) -> Response:
    viewer = visit.viewer if at is None else await visit.viewer_at(at, live=True)
    return Response(to_json(view(viewer)), media_type="application/json")


@router.post("/campaigns/{campaign}/seats/{seat}/token", status_code=201, openapi_extra=SEATED)
async def replace_token(visit: Seated, seat: str) -> NewToken:
    """For the GM. The seat's old token ends, and its sockets close."""
    return NewToken(token=await seating.replace_link(visit, seat))


@router.get("/campaigns/{campaign}/invite", openapi_extra=SEATED)
async def get_invite(visit: Seated) -> Invite:
    """For the GM."""
    return Invite(invite=await seating.invite_of(visit))


@router.post("/campaigns/{campaign}/invite", status_code=201, openapi_extra=SEATED)
async def replace_invite(visit: Seated) -> Invite:
    """For the GM. The old invite ends; those who joined by it keep their seats."""
    return Invite(invite=await seating.replace_invite(visit))
