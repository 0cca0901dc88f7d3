"""The owner's link, and their way back into any campaign."""

from fastapi import APIRouter, Request, Response

from app.campaigns import ownership, seating
from app.rules.refusal import Forbidden
from app.web import owner, render, seats
from app.web.bodies import read_form
from app.web.pages.joining import sit
from app.web.throttle import JOINING, count_caller

router = APIRouter(prefix="/owner", include_in_schema=False)


@router.get("/{key}")
async def owners_link(request: Request, key: str) -> Response:
    """It leads on at once, so that the key is not left in the address bar of a screen that is shared."""
    count_caller(request, JOINING)
    _require(owner.is_owners_key(request, key))
    has_campaigns = await ownership.hosted_campaigns(seats.library_of(request))
    response = render.redirect(render.path(request, "/owner" if has_campaigns else "/"))
    owner.remember_owner(request, response, key)
    return response


@router.get("")
async def every_campaign(request: Request) -> Response:
    _require(owner.is_owner(request))
    campaigns = await ownership.hosted_campaigns(seats.library_of(request))
    return render.page(request, "home/owner.html", campaigns=campaigns)


@router.post("")
async def take_gms_seat(request: Request) -> Response:
    _require(owner.acts_as_owner(request))
    library, campaign = seats.library_of(request), (await read_form(request)).get("campaign", "")
    own = await seats.own_seats(request, campaign)
    gm = next((visit for visit in own if visit.seat.is_gm), None)
    gm = gm or await seating.by_token(library, await ownership.take_gms_seat(library, campaign))
    return sit(request, campaign, own, gm.seat.id, gm.token, to="/gm")


def _require(is_owner: bool) -> None:
    if not is_owner:
        raise Forbidden(
            "not_owner",
            "This is for whoever runs the server. If that is you, open the link that it printed when it "
            "last started: each start makes a new one.",
        )
