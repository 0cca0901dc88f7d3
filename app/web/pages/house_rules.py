"""Changing a ruleset's lists, and loading a house-rules file. Each shows first what it will do."""

import asyncio

from fastapi import APIRouter, Request, Response

from app.campaigns import house_rules
from app.importers.limits import HOUSE_RULES_MEGABYTES
from app.rules.engine import problems
from app.rules.refusal import Refusal
from app.views.house_rules.preview import Preview
from app.web import forms, render
from app.web.bodies import parse_form, read_body, read_form
from app.web.errors import status_of
from app.web.keys import checked_key
from app.web.pages.moves import done
from app.web.reviewing import Review
from app.web.seats import Seated
from app.web.uploads import file_in, upload

router = APIRouter(prefix="/c/{campaign}/house-rules", include_in_schema=False)

_FORM_MEGABYTES = 9 * HOUSE_RULES_MEGABYTES  # a byte of the file can be three of UTF-8, each spelt with three


@router.post("")
async def change(request: Request, visit: Seated) -> Response:
    visit.viewer.require_gm()
    form = await read_form(request)
    review, key = Review.taken_from(form), checked_key(form.pop("key", None))
    fixed = forms.json_object(form.pop("command", ""))
    command = problems.read(house_rules.command_type(visit, fixed.get("type")), fixed | forms.nested(form))
    shown = review.reply(request, "house-rules", await house_rules.preview(visit, command), command)
    return shown or done((await visit.run(command, key)).seq)


@router.get("/file")
async def choose_file(request: Request, visit: Seated) -> Response:
    visit.viewer.require_gm()
    return render.fragment(request, "house_rules/_file.html")


@router.post("/file")
async def look_at_file(request: Request, visit: Seated) -> Response:
    visit.viewer.require_gm()
    try:
        async with upload(request, HOUSE_RULES_MEGABYTES) as form:
            text, doubts = await house_rules.decode(await file_in(form).read())
        book = await house_rules.read(visit, text)
        return _loaded(request, text, await house_rules.preview_file(visit, book), doubts)
    except Refusal as refusal:
        return render.fragment(request, "house_rules/_refused.html", status_of(refusal), refusal=refusal)


@router.post("/adopt")
async def adopt_file(request: Request, visit: Seated) -> Response:
    visit.viewer.require_gm()
    form = await asyncio.to_thread(parse_form, await read_body(request, _FORM_MEGABYTES))
    text = form.get("text", "")
    book = await house_rules.read(visit, text)
    preview = await house_rules.preview_file(visit, book)
    if preview.needs_a_look and form.get("seen") != preview.digest:
        return _loaded(request, text, preview, again=True)
    return done((await house_rules.adopt(visit, book, checked_key(form.get("key")))).seq)


def _loaded(
    request: Request, text: str, preview: Preview, doubts: tuple[str, ...] = (), again: bool = False
) -> Response:
    context = {"text": text, "preview": preview, "doubts": doubts, "again": again}
    return render.fragment(request, "house_rules/_loaded.html", 202, **context)
