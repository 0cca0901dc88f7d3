"""The replay. Each moment is a page, and its buttons fetch the same moment as a partial."""

from fastapi import APIRouter, Request, Response

from app.campaigns.archive import replay
from app.web.reading import Reading, Seq, Until, page

router = APIRouter(prefix="/c/{campaign}/archive/replay", include_in_schema=False)


@router.get("/{seq}")
async def moment(
    request: Request, reader: Reading, seq: Seq, to: Until = 0, playing: bool = False
) -> Response:
    """The scrubber names its moment in `to`."""
    template = "_moment.html" if "hx-request" in request.headers else "replay.html"
    return await page(
        request, reader, template, moment=await replay.moment(reader, to or seq), playing=playing
    )


@router.get("/{seq}/cards/{character}")
async def card(request: Request, reader: Reading, seq: Seq, character: str) -> Response:
    return await page(request, reader, "_card.html", sheet=await replay.sheet(reader, seq, character))
