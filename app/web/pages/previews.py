"""What a form would come to, such as a roll's odds, fetched as its fields change. Nothing is committed."""

from fastapi import APIRouter, Request, Response

from app.views.rulesets import VIEWS
from app.web import forms, render
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)


@router.get("/previews/{name}")
async def preview(request: Request, visit: Seated, name: str, character: str | None = None) -> Response:
    """The query holds the form's fields, of which `character` is the commonest."""
    fields = forms.in_query(request)
    return render.shown(VIEWS[visit.ruleset].preview(visit.viewer, name, fields))
