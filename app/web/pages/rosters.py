"""Importing characters: choose a file, correct the preview, save. And the roster as a download."""

import asyncio
import secrets
from collections.abc import Mapping

from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from app.campaigns import rosters
from app.campaigns.seat_session import SeatSession
from app.importers import csv_out
from app.importers.drafts import Draft, Reading
from app.importers.limits import FILE_MEGABYTES
from app.importers.text_files import CODE_PAGES
from app.rules import limits
from app.rules.refusal import Invalid, Refusal
from app.web import in_place, render
from app.web.bodies import parse_form, read_body
from app.web.downloads import attachment
from app.web.errors import status_of
from app.web.keys import checked_key
from app.web.seats import Seated
from app.web.uploads import upload

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)

_PREVIEW_MEGABYTES = 3 * FILE_MEGABYTES  # a form spells a byte with up to three
_PREVIEW_FIELDS = 25 * limits.CHARACTERS
_ABOUT_FILES = {"megabytes": FILE_MEGABYTES, "code_pages": CODE_PAGES}


@router.get("/roster.csv")
async def roster(visit: Seated) -> Response:
    return _download(await rosters.as_csv(visit), "roster")


@router.get("/characters/template.csv")
async def template(visit: Seated) -> Response:
    return _download(rosters.template(visit), "roster-template")


@router.get("/characters/import")
async def choose(request: Request, visit: Seated) -> Response:
    return _choosing(request, visit)


@router.post("/characters/import")
async def look(request: Request, visit: Seated) -> Response:
    pasted, owner = "", None
    try:
        async with upload(request, FILE_MEGABYTES) as form:
            file, pasted, owner = form.get("file"), str(form.get("pasted", "")), str(form.get("owner", ""))
            code_page = str(form.get("code_page", "")) or None
            chosen = await file.read() if isinstance(file, UploadFile) and file.filename else None
        if (chosen is None) == (not pasted.strip()):
            raise Invalid("Choose a file or paste some cells: one or the other.")
        data = pasted.encode() if chosen is None else chosen
        reading = await rosters.read(visit, data, owner or None, code_page)
        return await _previewing(request, visit, await rosters.preview(visit, reading), owner)
    except Refusal as refusal:
        if in_place.by_htmx(request):
            raise
        return _choosing(request, visit, pasted, owner, refusal)


@router.post("/characters/import/preview")
async def correct(request: Request, visit: Seated) -> Response:
    body = await read_body(request, _PREVIEW_MEGABYTES)
    form = await asyncio.to_thread(parse_form, body, _PREVIEW_FIELDS)
    drafts, left_out = _drafts(form)
    refusal = None
    if form.get("action") == "save":
        wanted = [draft for index, draft in enumerate(drafts) if index not in left_out]
        try:
            await rosters.save(visit, wanted, checked_key(form.get("key")))
            return in_place.redirect(request, render.campaign_path(request, visit))
        except Refusal as refused:
            again = "These characters were imported a moment ago. Import them again only if you want both."
            refusal = Invalid(again) if refused.code == "key_reused" else refused
    reading = Reading(drafts, tuple(form.get("warnings", "").splitlines()), form.get("code_page"))
    preview = await rosters.preview(visit, reading, translate=form.get("action") == "translate")
    return await _previewing(request, visit, preview, form.get("owner", ""), left_out, refusal)


def _drafts(form: Mapping[str, str]) -> tuple[tuple[Draft, ...], frozenset[int]]:
    """The preview's rows, whose fields are named as in `3.stamina`, and which of them are not ticked."""
    rows: dict[str, dict[str, str]] = {}
    for name, value in form.items():
        row, dot, field = name.partition(".")
        if dot:
            rows.setdefault(row, {})[field] = value if field.endswith("notes") else value.strip()
    if len(rows) > limits.CHARACTERS:
        raise Invalid(f"A campaign holds at most {limits.CHARACTERS:,} characters.")
    drafts = tuple(
        Draft(cells.pop("place", ""), cells, tuple(cells.pop("warnings", "").splitlines()))
        for cells in rows.values()
    )
    return drafts, frozenset(index for index, cells in enumerate(rows.values()) if "wanted" not in cells)


def _choosing(
    request: Request,
    visit: SeatSession,
    pasted: str = "",
    owner: str | None = None,
    refusal: Refusal | None = None,
) -> Response:
    context = {"pasted": pasted, "owner": owner, "refusal": refusal, **_ABOUT_FILES}
    status = status_of(refusal) if refusal else 200
    return render.page(
        request,
        "importing/choose.html",
        status,
        visit=visit,
        import_options=rosters.import_options(visit),
        **context,
    )


async def _previewing(
    request: Request,
    visit: SeatSession,
    preview: rosters.Preview,
    owner: str,
    left_out: frozenset[int] = frozenset(),
    refusal: Refusal | None = None,
) -> Response:
    context = {
        "visit": visit,
        "gm": visit.seat.is_gm,
        "import_options": rosters.import_options(visit),
        "preview": preview,
        "left_out": left_out,
        "faulty": [index for index, row in enumerate(preview.rows) if row.problems and index not in left_out],
        "refusal": refusal,
        "key": secrets.token_hex(16),
        "owner": owner,
        **_ABOUT_FILES,
    }
    status = status_of(refusal) if refusal else 200
    page = await asyncio.to_thread(render.page, request, "importing/preview.html", status, **context)
    return in_place.whole_page(page)


def _download(data: bytes, name: str) -> Response:
    return Response(data, media_type=csv_out.MEDIA_TYPE, headers=attachment(name, ".csv"))
