"""What a sheet links to: its history of growth, and the page to print."""

from fastapi import APIRouter, Request, Response

from app.campaigns.archive import growth
from app.views import sheets
from app.web import render
from app.web.reading import Reading
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)


@router.get("/growth/{character}")
async def grown(request: Request, reader: Reading, character: str) -> Response:
    found = await growth.history(reader, character, live=True)
    return render.fragment(request, "characters/_growth.html", growth=found, calendar=reader.calendar)


@router.get("/print/{character}")
async def printed(request: Request, visit: Seated, character: str) -> Response:
    """A part is shared between seats, so the sheet has a button, which is sent on to this seat's address."""
    sheet = sheets.printed(visit.viewer, character)
    if "HX-Request" in request.headers:
        to = render.path(request, f"/c/{visit.campaign}/print/{sheet.id}", seat=visit.seat.id)
        return Response(headers={"HX-Redirect": to})
    return render.page(request, "characters/printed.html", visit=visit, sheet=sheet)
