"""Importing characters."""

from typing import Annotated, Any

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field
from pydantic_core import to_json

from app.campaigns import rosters
from app.importers.limits import FILE_MEGABYTES
from app.web.api.schema import BARE_IS_TRUE, SEATED, api_router
from app.web.keys import checked_key
from app.web.seats import Seated
from app.web.uploads import FILE_BODY, file_in, upload

router = api_router()


class ImportedCharacters(BaseModel):
    characters: list[dict[str, Any]] = Field(description="As in the view. A dry run's ids name nothing.")
    warnings: list[str] = Field(description="What was left out, kept as notes, or could mean two things.")


@router.post(
    "/campaigns/{campaign}/characters/import",
    response_model=ImportedCharacters,
    openapi_extra=SEATED | FILE_BODY,
)
async def import_characters(
    request: Request,
    visit: Seated,
    dry_run: Annotated[
        bool, Query(description="Say what would be made, and save nothing."), BARE_IS_TRUE
    ] = False,
    owner: Annotated[
        str | None,
        Query(description="GM only. The seat that gets the characters, or `unclaimed`. Else the caller's."),
    ] = None,
    code_page: Annotated[
        str | None, Query(description="For a text file that is not Unicode, such as `cp1250`. Else `cp1252`.")
    ] = None,
) -> Response:
    """A roster (CSV, TSV or xlsx), or for Fate a file from Fari. All of it is imported, or none."""
    key = checked_key(request.headers.get("idempotency-key"))
    async with upload(request, FILE_MEGABYTES) as form:
        data = await file_in(form).read()
    imported = await rosters.import_characters(
        visit, await rosters.read(visit, data, owner, code_page), dry_run, key
    )
    return Response(to_json(imported), media_type="application/json")
