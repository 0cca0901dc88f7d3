"""The app on a home screen: its manifest, its service worker, and the address at which it opens."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from app.campaigns import seating
from app.web import assets, render, seats
from app.web.bodies import read_form
from app.web.security import require_own_origin

router = APIRouter(include_in_schema=False)

_ALWAYS_CHECKED = {"Cache-Control": "no-cache"}
_ICONS = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]
_LAST_TABLE = "concede_table"  # a cookie that install.js sets
_LINK = re.compile(r"/(?:join|seat|owner)/[A-Za-z0-9_-]{1,64}")
_NO_LINK = "That is not an invite or a seat's link. Those have /join/ or /seat/ in them."


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    """The same for everyone, because browsers fetch it without cookies."""
    icons = [
        {
            "src": render.path(request, f"/static/{assets.VERSION}/icons/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in _ICONS
    ]
    described = {
        "id": render.path(request, "/"),
        "name": "Concede",
        "description": "Your role-playing group's table.",
        "start_url": render.path(request, "/start"),
        "scope": render.path(request, "/"),
        "display": "standalone",
        "theme_color": "#fffdf8",
        "background_color": "#f4efe4",
        "icons": icons,
    }
    return JSONResponse(described, media_type="application/manifest+json", headers=_ALWAYS_CHECKED)


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """Not among the static files: a worker's address must never change, and sets the pages that it serves."""
    script = assets.FILES["js/service-worker.js"]
    return Response(script, media_type="text/javascript", headers=_ALWAYS_CHECKED)


@router.get("/start")
async def start(request: Request) -> Response:
    """The table that was last open, or the only one. An app on an iPhone may begin with no cookies at all."""
    held = [token for tokens in seats.all_held(request).values() for token in tokens]
    campaigns = [one.campaign for one in await seating.held_campaigns(seats.library_of(request), held)]
    if not campaigns:
        return render.page(request, "install/start.html")
    chosen = campaigns[0] if len(campaigns) == 1 else request.cookies.get(_LAST_TABLE)
    return render.redirect(render.path(request, f"/c/{chosen}" if chosen in campaigns else "/"))


@router.post("/start")
async def open_link(request: Request) -> Response:
    """An installed app has no address bar. The link's host is ignored, since a tunnel's may have changed."""
    require_own_origin(request)
    pasted = (await read_form(request)).get("link", "")
    if found := _LINK.findall(pasted):
        return render.redirect(render.path(request, found[-1]))
    return render.page(request, "install/start.html", 422, pasted=pasted, problem=_NO_LINK)
