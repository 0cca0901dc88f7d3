"""The ledger, the characters, the dice, and search."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from app.campaigns.archive import characters, growth, ledger, search
from app.importers import csv_out
from app.rules.values import END
from app.web.direction import isolated_match
from app.web.downloads import attachment
from app.web.reading import Reading, Until, page

router = APIRouter(prefix="/c/{campaign}/archive", include_in_schema=False)


@router.get("/ledger")
async def transfers(request: Request, reader: Reading, character: str = "", until: Until = END) -> Response:
    return await page(
        request,
        reader,
        "ledger.html",
        found=await ledger.entries(reader, until, character),
        listed=ledger.LISTED,
        picture=await ledger.picture(reader, character) if until == END else None,
        character=character or None,
        cast=characters.known(reader),
    )


@router.get("/ledger.csv")
async def spreadsheet(reader: Reading) -> Response:
    headers = attachment("ledger", ".csv")
    return StreamingResponse(ledger.spreadsheet(reader), media_type=csv_out.MEDIA_TYPE, headers=headers)


@router.get("/characters")
async def cast(request: Request, reader: Reading) -> Response:
    return await page(request, reader, "characters.html", cast=characters.known(reader))


@router.get("/characters/{character}")
async def history(request: Request, reader: Reading, character: str, until: Until = END) -> Response:
    return await page(
        request,
        reader,
        "character.html",
        history=await characters.history(reader, character, until),
        growth=await growth.history(reader, character),
        listed=characters.LISTED,
        picture=await ledger.picture(reader, character),
    )


@router.get("/dice")
async def dice(request: Request, reader: Reading) -> Response:
    return await page(request, reader, "dice.html", picture=await characters.dice(reader))


@router.get("/search")
async def matches(request: Request, reader: Reading, q: str = "", until: Until = END) -> Response:
    found = await search.newest(reader, q, until)
    return await page(
        request, reader, "search.html", q=q, found=found, listed=search.LISTED, shown=isolated_match
    )


@router.get("/blanked")
async def reload_if_blanked(reader: Reading, since: Until) -> Response:
    """The archive's pages have no socket, so they poll this."""
    stale = reader.state.table.blanked_at > since
    return Response(status_code=204, headers={"HX-Refresh": "true"} if stale else {})
