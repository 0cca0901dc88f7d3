"""The campaign's pictures."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response

from app.campaigns.pictures import gallery
from app.rules import limits
from app.rules.refusal import Unknown
from app.web.pages.moves import done
from app.web.reading import Reading, Until, page
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}/archive/pictures", include_in_schema=False)


@router.get("")
async def pictures(request: Request, reader: Reading, after: Until = 0) -> Response:
    found = await gallery.gallery(reader.visit, after)
    return await page(request, reader, "gallery.html", gallery=found, limits=limits)


@router.post("/{picture}/erase")
async def erase(visit: Seated, picture: str) -> Response:
    with suppress(Unknown):  # a retry gets the same reply as the first try
        await gallery.erase(visit, picture)
    return done(visit.seq)
