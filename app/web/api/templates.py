"""The library's templates, whose sheets the view leaves out."""

from typing import Any

from fastapi import Request, Response
from pydantic import BaseModel, Field
from pydantic_core import to_json

from app.views import library
from app.web.api.schema import SEATED, api_router
from app.web.keys import checked_key
from app.web.seats import Seated

router = api_router()


class TemplateWithSheet(BaseModel):
    id: str
    name: str
    offered: bool
    sheet: dict[str, Any] = Field(description="As `template.add` takes it.")


class Templates(BaseModel):
    templates: list[TemplateWithSheet]


class KeptTemplate(BaseModel):
    seq: int
    id: str


@router.get("/campaigns/{campaign}/templates", openapi_extra=SEATED)
async def list_templates(visit: Seated) -> Templates:
    """All of them for the GM, and for anyone else those that are offered."""
    viewer = visit.viewer
    return Templates(
        templates=[
            TemplateWithSheet(
                id=one.id, name=one.name, offered=one.offered, sheet=library.sheet_of(viewer, one)
            )
            for one in library.known_to(viewer)
        ]
    )


@router.post(
    "/campaigns/{campaign}/characters/{character}/template", response_model=KeptTemplate, openapi_extra=SEATED
)
async def keep_as_template(request: Request, visit: Seated, character: str) -> Response:
    """GM only. The template has the character's name, and takes the place of any other of that name."""
    key = checked_key(request.headers.get("idempotency-key"))
    reply = await visit.run(lambda: library.keeping(visit.viewer, character), key)
    return Response(to_json({"seq": reply.seq, "id": reply.id}), media_type="application/json")
