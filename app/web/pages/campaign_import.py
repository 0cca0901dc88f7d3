"""Importing a campaign from its file."""

from fastapi import APIRouter, Request, Response

from app.rules.refusal import Refusal
from app.web import in_place, render, seats
from app.web.campaign_files import import_upload
from app.web.errors import status_of, with_retry_after
from app.web.security import require_own_origin

router = APIRouter(include_in_schema=False)


@router.get("/import")
async def choose_file(request: Request) -> Response:
    return render.page(request, "files/import.html", refusal=None)


@router.post("/import")
async def import_campaign(request: Request) -> Response:
    require_own_origin(request)
    try:
        imported = await import_upload(request)
    except Refusal as refusal:
        if in_place.by_htmx(request):
            raise
        again = render.page(request, "files/import.html", status_of(refusal), refusal=refusal)
        return with_retry_after(again, refusal)
    links = [(seat, render.link(request, f"/seat/{seat.token}")) for seat in imported.seats]
    invite = render.link(request, f"/join/{imported.invite}")
    response = render.page(request, "files/links.html", 201, imported=imported, links=links, invite=invite)
    seats.keep(request, response, imported.campaign, [imported.token])
    return in_place.whole_page(response)
