"""“Since you left”, which a page asks for when it comes into sight."""

from fastapi import APIRouter, Request, Response

from app.campaigns import unread
from app.campaigns.archive import recaps
from app.web.reading import Reading, Seq, page
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}/since", include_in_schema=False)


@router.put("")
async def come_back(request: Request, reader: Reading, away: bool = False) -> Response:
    """Without `away`, as after a reload, nothing more counts as missed."""
    missed, until = await unread.come_back(reader.visit, away)
    if not missed.count:
        return Response(status_code=204)
    told = await recaps.last_time(reader) if missed.account else None
    return await page(request, reader, "_since.html", missed=missed, until=until, told=told)


@router.delete("/{seq}")
async def dismiss(visit: Seated, seq: Seq) -> Response:
    await unread.mark_read(visit, seq)
    return Response(status_code=204)
