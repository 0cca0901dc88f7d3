"""Exporting, importing and deleting a campaign, and blanking a text."""

from fastapi import Request
from pydantic import BaseModel, Field

from app.campaigns import blanking, deleting
from app.campaigns.files import exporting, importing
from app.rules.engine import problems
from app.rules.engine.command import Form
from app.rules.values import Notes, Seq
from app.web.api.schema import SEATED, api_router, inline_body
from app.web.bodies import read_body
from app.web.campaign_files import Download, import_upload
from app.web.downloads import attachment
from app.web.founders import PASSPHRASE_HEADER
from app.web.keys import checked_key
from app.web.seats import Seated, library_of
from app.web.uploads import FILE_BODY

router = api_router()


class Blank(Form):
    seq: Seq = Field(description="Of a line of the log.")
    texts: list[Notes] | None = Field(
        None, description="Which of its texts and names. By default its texts, or its names if it has none."
    )


class Blanked(BaseModel):
    seq: int


@router.get("/campaigns/{campaign}/export", response_model=dict[str, object], openapi_extra=SEATED)
async def export_campaign(visit: Seated) -> Download:
    """For the GM. The whole campaign as one file, with no tokens."""
    headers = attachment(visit.name, ".concede.json")
    return Download(exporting.export(visit), media_type="application/json", headers=headers)


@router.post("/campaigns/import", status_code=201, openapi_extra=FILE_BODY | PASSPHRASE_HEADER)
async def import_campaign(request: Request) -> importing.Imported:
    """A new campaign from an export, with a token to hand out for each of its seats."""
    return await import_upload(request)


@router.delete("/campaigns/{campaign}", status_code=204, openapi_extra=SEATED)
async def delete_campaign(request: Request, visit: Seated) -> None:
    """For the GM. It cannot be undone."""
    await deleting.delete(library_of(request), visit)


@router.post("/campaigns/{campaign}/blank", openapi_extra=SEATED | inline_body(Blank))
async def blank_text(request: Request, visit: Seated) -> Blanked:
    """For the GM. Removes what someone wrote, and every copy of it. It cannot be undone."""
    visit.viewer.require_gm()
    asked = problems.read_json(Blank, await read_body(request))
    key = checked_key(request.headers.get("idempotency-key"))
    return Blanked(seq=await blanking.blank(visit, asked.seq, asked.texts, key))
