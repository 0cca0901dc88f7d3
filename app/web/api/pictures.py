"""Uploading, fetching and erasing pictures."""

from typing import Annotated, Any

from fastapi import Query, Request, Response
from pydantic import BaseModel, Field

from app.campaigns.pictures import gallery, keeping
from app.rules import limits
from app.web import render
from app.web.api.schema import SEATED, api_router
from app.web.seats import Seated
from app.web.throttle import UPLOADS, throttle_of
from app.web.uploads import FILE_BODY, file_in, upload

router = api_router()

# A picture never changes, but it can be erased, and two people may share a browser.
_CACHING = {"Cache-Control": "private, max-age=86400", "Vary": "Authorization"}
_WEBP: dict[int | str, dict[str, Any]] = {200: {"content": {"image/webp": {}}}}


class Uploaded(BaseModel):
    id: str = Field(description="For a `portrait` or a `picture`.")
    url: str = Field(description="Where a seat that may see it fetches it.")


@router.post("/campaigns/{campaign}/pictures", status_code=201, openapi_extra=SEATED | FILE_BODY)
async def upload_picture(request: Request, visit: Seated) -> Uploaded:
    """A JPEG, PNG, WebP or GIF. Unless it is put on something within a day, it is cleared away."""
    keeping.require_uploader(visit)
    throttle_of(request).count(UPLOADS, visit.campaign, visit.seat.id)
    async with upload(request, limits.PICTURE_MEGABYTES) as form:
        id = await keeping.upload(visit, file_in(form).file)
    return Uploaded(id=id, url=render.path(request, f"/api/campaigns/{visit.campaign}/pictures/{id}"))


@router.get(
    "/campaigns/{campaign}/pictures/{picture}", response_class=Response, responses=_WEBP, openapi_extra=SEATED
)
async def fetch_picture(
    visit: Seated, picture: str, small: Annotated[bool, Query(description="A square, for a token.")] = False
) -> Response:
    """A picture is as secret as what it is on."""
    return Response(await keeping.fetch(visit, picture, small), media_type="image/webp", headers=_CACHING)


@router.delete("/campaigns/{campaign}/pictures/{picture}", status_code=204, openapi_extra=SEATED)
async def erase_picture(visit: Seated, picture: str) -> None:
    """For the GM. It leaves whatever it is on, the replay and later exports. It cannot be undone."""
    await gallery.erase(visit, picture)
