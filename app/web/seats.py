"""Which seat is calling: a bearer token, or the cookie that holds this browser's seats in a campaign."""

from collections.abc import Sequence
from typing import Annotated

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from app.campaigns import seating, tokens
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.seat_session import SeatSession
from app.rules.refusal import NoSeat
from app.web.address import is_https
from app.web.security import require_own_origin
from app.web.throttle import COMMANDS, throttle_of

_PREFIX = "concede-"
_LIFETIME = 400 * 24 * 3600  # the longest that browsers keep a cookie; each visit to the table renews it
_COOKIE_BYTES = 6000  # for all of ours together; most proxies refuse a header of more than 8 KB
_EXAMPLE = ".~"  # ends an example's cookie, and is no token
_BROWSER = "concede_browser"  # tells apart the browsers that hold one token, and opens nothing


def library_of(request: HTTPConnection) -> CampaignCache:
    library: CampaignCache = request.app.state.library
    return library


def held(request: HTTPConnection, campaign: str) -> list[str]:
    return list(filter(tokens.well_formed, request.cookies.get(_PREFIX + campaign, "").split(".")))


def presented(request: HTTPConnection, campaign: str) -> list[str]:
    """The bearer token, or else those in the cookie, whether or not they open a seat."""
    if _bearer(request):
        return [request.headers["authorization"].partition(" ")[2].strip()]
    return held(request, campaign)


def all_held(request: HTTPConnection) -> dict[str, list[str]]:
    """By campaign."""
    campaigns = [name.removeprefix(_PREFIX) for name in request.cookies if name.startswith(_PREFIX)]
    return {campaign: held(request, campaign) for campaign in filter(tokens.well_formed, campaigns)}


async def own_seats(request: HTTPConnection, campaign: str) -> list[SeatSession]:
    """Those that this browser's cookie still opens."""
    return await seating.held_in(library_of(request), campaign, held(request, campaign))


def keep(request: HTTPConnection, response: Response, campaign: str, holding: Sequence[str]) -> None:
    """Set the browser's seats in a campaign. With none, it forgets the campaign."""
    name, value = _PREFIX + campaign, ".".join(dict.fromkeys(holding))
    old = request.cookies.get(name)
    # Only an example gives a browser several seats at once.
    if holding and (old.endswith(_EXAMPLE) if old else len(holding) > 1):
        value += _EXAMPLE
    _set_cookie(request, response, name, value)
    if holding and not old:
        _forget_oldest_examples(request, response, room=len(name) + len(value))


def browser_of(request: HTTPConnection) -> str:
    """Empty for a program, and for a browser that has never subscribed."""
    mark = request.cookies.get(_BROWSER, "")
    return mark if tokens.well_formed(mark) and not _bearer(request) else ""


def mark_browser(request: HTTPConnection, response: Response) -> str:
    if _bearer(request):
        return ""
    mark = browser_of(request) or tokens.new_id()
    _set_cookie(request, response, _BROWSER, mark)
    return mark


def _bearer(request: HTTPConnection) -> bool:
    return request.headers.get("authorization", "").partition(" ")[0].lower() == "bearer"


def _forget_oldest_examples(request: HTTPConnection, response: Response, room: int) -> None:
    """Browsers send their oldest cookies first."""
    sizes = {name: len(f"{name}={value}; ") for name, value in request.cookies.items()}
    excess = sum(size for name, size in sizes.items() if name.startswith(_PREFIX)) + room - _COOKIE_BYTES
    for name in (_PREFIX + campaign for campaign in all_held(request)):
        if excess > 0 and request.cookies[name].endswith(_EXAMPLE):
            _set_cookie(request, response, name, "")
            excess -= sizes[name]


def _set_cookie(request: HTTPConnection, response: Response, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=_LIFETIME if value else 0,
        path=request.scope.get("root_path") or "/",
        httponly=True,
        samesite="lax",
        secure=is_https(request),
    )


async def visit_of(request: HTTPConnection, campaign: str, fresh: bool = True) -> SeatSession:
    holding = presented(request, campaign)
    if holding and request.scope.get("method") != "GET" and not _bearer(request):
        require_own_origin(request)
    seat = request.query_params.get("seat") or None
    try:
        visit = await library_of(request).visit(campaign, holding, seat, fresh)
    except NoSeat:
        # A link copied from someone else opens as one's own seat. What an open page asks for never does.
        followed = request.scope.get("method") in ("GET", "HEAD") and "hx-request" not in request.headers
        if not (seat and followed) or _bearer(request):
            raise
        visit = await library_of(request).visit(campaign, holding, None, fresh)
    if request.scope.get("method", "GET") != "GET":
        throttle_of(request).count(COMMANDS, campaign, visit.seat.id)
        visit.asks_first = request.headers.get("concede-ask-first") == "true"
    return visit


async def _fresh_visit(request: HTTPConnection, campaign: str) -> SeatSession:
    return await visit_of(request, campaign)


Seated = Annotated[SeatSession, Depends(_fresh_visit)]
