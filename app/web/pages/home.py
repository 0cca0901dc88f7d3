"""The home page, with this browser's campaigns and the form for a new one."""

from itertools import chain

from fastapi import APIRouter, Request, Response

from app.campaigns import push, seating, unread
from app.rules.engine import problems
from app.rules.refusal import Refusal
from app.views.rulesets import VIEWS
from app.web import render, seats
from app.web.bodies import read_form
from app.web.errors import status_of, with_retry_after
from app.web.founders import admit_founder
from app.web.seats import Seated
from app.web.security import require_own_origin

router = APIRouter()

ROOM = 20  # cookies


@router.get("/", include_in_schema=False)
async def home(request: Request) -> Response:
    return await _home(request, typed={})


@router.post("/", include_in_schema=False)
async def found_campaign(request: Request) -> Response:
    require_own_origin(request)
    form = await read_form(request)
    try:
        admit_founder(request, form.pop("passphrase", ""))
        new = seating.for_a_new_table(problems.read(seating.NewCampaign, form))
        founded = await seating.found(seats.library_of(request), new)
    except Refusal as refusal:
        return with_retry_after(await _home(request, form, refusal), refusal)
    response = render.redirect(render.path(request, f"/c/{founded.campaign}/gm"))
    seats.keep(request, response, founded.campaign, [founded.token])
    return response


@router.get("/c/{campaign}/forget", include_in_schema=False)
async def confirm_forgetting(request: Request, visit: Seated) -> Response:
    own = await seats.own_seats(request, visit.campaign) or [visit]
    links = [(one.seat, render.link(request, f"/seat/{one.token}")) for one in own]
    gm = next((one.seat for one in own if one.seat.is_gm), None)
    return render.page(request, "home/forget.html", visit=visit, links=links, gm=gm)


@router.post("/c/{campaign}/forget", include_in_schema=False)
async def forget(request: Request, campaign: str) -> Response:
    """Only this browser forgets. The seats and their links stay as they are."""
    require_own_origin(request)
    response = render.redirect(render.path(request, "/"))
    if campaign in seats.all_held(request):
        if browser := seats.browser_of(request):
            for visit in await seats.own_seats(request, campaign):
                await push.unsubscribe(visit, browser)
        seats.keep(request, response, campaign, [])
    return response


@router.get("/healthz")
async def health(request: Request) -> dict[str, str]:
    """200 once the database answers."""
    await seats.library_of(request).database.ping()
    return {"status": "ok"}


async def _home(request: Request, typed: dict[str, str], refusal: Refusal | None = None) -> Response:
    held = seats.all_held(request)
    shelf = await seating.held_campaigns(seats.library_of(request), list(chain(*held.values())))
    status = status_of(refusal) if refusal else 200
    context = {"shelf": shelf, "news": await unread.news_of(seats.library_of(request), shelf)}
    response = render.page(
        request, "home/home.html", status, rulesets=VIEWS, typed=typed, refusal=refusal, **context
    )
    # Every request carries every cookie, so those that open nothing are dropped, but only to make room:
    # a server that was started on the wrong database by mistake must not cost anyone their seats.
    opened = {book.campaign for book in shelf}
    dead = [campaign for campaign in held if campaign not in opened]
    for campaign in dead[: max(0, len(held) - ROOM)]:
        seats.keep(request, response, campaign, [])
    return response
