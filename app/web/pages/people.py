"""The people at the table, and the links that let them in."""

import ipaddress
import re

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from markupsafe import Markup
from starlette.datastructures import URL

from app.campaigns import seating
from app.rules.refusal import Unknown
from app.views import people
from app.web import render, seats
from app.web.address import tunnel_of
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)

_HANDED_OUT = re.compile(r"/(?:join|seat)/[\w-]{1,64}$", re.ASCII)


@router.get("/people")
async def list_people(visit: Seated) -> Response:
    return render.shown(people.people(visit.viewer))


@router.get("/invite")
async def invite(request: Request, visit: Seated) -> Response:
    return _share(request, "people/_invite.html", f"/join/{await seating.invite_of(visit)}")


@router.post("/invite")
async def replace_invite(request: Request, visit: Seated) -> Response:
    return _share(request, "people/_invite.html", f"/join/{await seating.replace_invite(visit)}")


@router.get("/device")
async def move_device(request: Request, visit: Seated) -> Response:
    return _share(request, "people/_seat_link.html", f"/seat/{visit.token}", whose=None)


@router.post("/seats/{seat}/link")
async def replace_link(request: Request, visit: Seated, seat: str) -> Response:
    own, whose = seat == visit.seat.id, people.name_of(visit.viewer, seat)
    token = await seating.replace_link(visit, seat)
    response = _share(request, "people/_seat_link.html", f"/seat/{token}", whose=None if own else whose)
    holding = seats.held(request, visit.campaign)
    if own and holding:
        seats.keep(
            request, response, visit.campaign, [token if old == visit.token else old for old in holding]
        )
    return response


@router.get("/share")
async def follow_address(request: Request, visit: Seated, link: str) -> Response:
    """A `link` that a dialog shows, at the tunnel's new address. 204 while it is still right."""
    to = _HANDED_OUT.search(link)
    if to is None:
        raise Unknown("link")
    if render.link(request, to[0]) == link:
        return Response(status_code=204)
    return _share(request, "people/_share.html", to[0])


@router.get("/tunnel")
async def tunnel_address(request: Request, visit: Seated) -> Response:
    """Empty while there is none."""
    tunnel = tunnel_of(request)
    return PlainTextResponse(tunnel.current if tunnel else None, headers={"Cache-Control": "no-store"})


def _share(request: Request, template: str, to: str, **context: object) -> Response:
    link = render.link(request, to)
    code = segno.make(link, error="m").svg_inline(
        omitsize=True, border=3, dark="#000", light="#fff", title="QR code"
    )
    local = _only_this_machine(URL(link).hostname or "")
    tunnel = tunnel_of(request)
    context |= {"shared": tunnel is not None, "tunnel_down": tunnel is not None and not tunnel.current}
    return render.fragment(request, template, link=link, code=Markup(code), local=local, **context)


def _only_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
