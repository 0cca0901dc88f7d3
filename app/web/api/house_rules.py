"""House rules as a file, and the preview of a change to them."""

from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import BaseModel

from app.campaigns import house_rules
from app.importers.limits import HOUSE_RULES_MEGABYTES
from app.rules.engine import problems
from app.views.house_rules.preview import Preview
from app.web.api.schema import BARE_IS_TRUE, SEATED, api_router
from app.web.bodies import read_body
from app.web.downloads import attachment
from app.web.keys import checked_key
from app.web.seats import Seated
from app.web.uploads import FILE_BODY, file_in, upload

router = api_router()


class _Typed(BaseModel):
    type: str


_COMMAND_BODY = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": _Typed.model_json_schema()}}}
}


@router.get("/campaigns/{campaign}/house-rules", openapi_extra=SEATED)
async def export_house_rules(visit: Seated) -> Response:
    """GM only. The settings, the ruleset's lists and the templates, as one file."""
    headers = attachment(visit.name, ".house-rules.json")
    return Response(await house_rules.export(visit), media_type="application/json", headers=headers)


@router.post("/campaigns/{campaign}/house-rules", openapi_extra=SEATED | FILE_BODY)
async def import_house_rules(
    request: Request,
    visit: Seated,
    dry_run: Annotated[
        bool, Query(description="Say what it would do, and save nothing."), BARE_IS_TRUE
    ] = False,
) -> Preview:
    """GM only. Adopt a house-rules file: all of it, or none."""
    visit.viewer.require_gm()
    key = checked_key(request.headers.get("idempotency-key"))
    async with upload(request, HOUSE_RULES_MEGABYTES) as form:
        text, doubts = await house_rules.decode(await file_in(form).read())
    book = await house_rules.read(visit, text)
    preview = await house_rules.preview_file(visit, book)
    if not dry_run:
        await house_rules.adopt(visit, book, key)
    return preview.but(warnings=(*doubts, *preview.warnings))


@router.post("/campaigns/{campaign}/house-rules/preview", openapi_extra=SEATED | _COMMAND_BODY)
async def preview_house_rules(request: Request, visit: Seated) -> Preview:
    """GM only. What a `campaign.…` command would do to the rules and the sheets. Nothing is saved."""
    visit.viewer.require_gm()
    body = await read_body(request)
    kind = house_rules.command_type(visit, problems.read_json(_Typed, body).type)
    return await house_rules.preview(visit, problems.read_json(kind, body))
