"""The table's rulings, the GM's notes on them, and those that a ballot offers for comparison."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from app.campaigns.archive import characters, rulings
from app.rules.values import END
from app.views.archive.precedents import Finding
from app.web.bodies import read_form
from app.web.reading import Reading, Seq, Until, page

router = APIRouter(prefix="/c/{campaign}/archive/rulings", include_in_schema=False)


@router.get("")
async def find(
    request: Request,
    reader: Reading,
    finding: Finding | Literal[""] = "",
    character: str = "",
    words: str = "",
    until: Until = END,
) -> Response:
    found = await rulings.find(reader, until, finding or None, character, words)
    filters = {"finding": finding or None, "character": character or None, "words": words or None}
    context = {"found": found, "listed": rulings.LISTED, "filters": filters, "cast": characters.known(reader)}
    return await page(request, reader, "rulings.html", **context)


@router.get("/similar")
async def similar(request: Request, reader: Reading) -> Response:
    found = await rulings.similar(reader)
    return await page(request, reader, "_similar.html", found=found, at_issue=rulings.at_issue(reader))


@router.post("/{seq}/note", status_code=204)
async def write_note(request: Request, reader: Reading, seq: Seq) -> None:
    form = await read_form(request)
    await rulings.write_note(reader, seq, form.get("note", ""), form.get("shared") == "true")
