"""The table, the GM's dashboard, and the clean view for a stream."""

from fastapi import APIRouter, Request, Response

from app.campaigns import seat_requests
from app.campaigns.page_tracker import PageTracker
from app.campaigns.recent import RECENT
from app.campaigns.seat_session import SeatSession
from app.rules.core.chat import SLASH_WORDS
from app.views import cast, gm, screen, stage, talk
from app.views.line import LogLine
from app.views.rulesets import VIEWS
from app.web import render, seats
from app.web.address import tunnel_of
from app.web.reading import Until
from app.web.seats import Seated

router = APIRouter(prefix="/c/{campaign}", include_in_schema=False)


@router.get("")
async def table(request: Request, visit: Seated) -> Response:
    """A GM's table is the dashboard."""
    if visit.seat.is_gm:
        await seat_requests.refresh(visit.live)
    response = _table(request, visit, stream=False)
    if holding := seats.held(request, visit.campaign):
        seats.keep(request, response, visit.campaign, holding)
    return response


@router.get("/gm")
async def dashboard(request: Request, visit: Seated) -> Response:
    visit.viewer.require_gm()
    return await table(request, visit)


@router.get("/stream")
async def stream(request: Request, visit: Seated) -> Response:
    """Whoever opens it, it shows only what a spectator may see."""
    return _table(request, visit, stream=True)


@router.get("/log")
async def earlier_lines(request: Request, visit: Seated, before: Until) -> Response:
    return _earlier(request, await visit.lines_before(before))


@router.get("/stream/log")
async def earlier_lines_for_a_stream(request: Request, visit: Seated, before: Until) -> Response:
    """The stream's page asks for nothing outside /stream, where every seat is a spectator."""
    return _earlier(request, await visit.lines_before(before, as_spectator=True))


@router.get("/characters/import/open")
async def open_import(request: Request, visit: Seated) -> Response:
    """A part is shared between seats, so its button cannot be a link that names one."""
    to = render.path(request, f"/c/{visit.campaign}/characters/import", seat=visit.seat.id)
    return Response(headers={"HX-Redirect": to})


@router.get("/folds/{piece}")
async def fold(visit: Seated, piece: str) -> Response:
    opened = screen.unfolded(visit.viewer, piece)
    return render.shown(opened) if opened else Response(status_code=204)


@router.get("/cast")
async def find_characters(visit: Seated, q: str = "") -> Response:
    return render.shown(cast.find(visit.viewer, q))


@router.get("/voices")
async def voices(visit: Seated, q: str = "") -> Response:
    return render.shown(talk.voices(visit.viewer, q))


@router.get("/acting/{character}")
async def acting_for(visit: Seated, character: str) -> Response:
    return render.shown(stage.acting_for(visit.viewer, character))


@router.get("/settings")
async def settings(request: Request, visit: Seated) -> Response:
    form = gm.campaign_form(visit.viewer, VIEWS[visit.ruleset].house)
    return render.fragment(request, "files/_settings.html", visit=visit, form=form)


@router.get("/notes")
async def gm_notes(request: Request, visit: Seated) -> Response:
    return render.fragment(request, "gm/_notes.html", notes=gm.campaign_form(visit.viewer).gm_notes)


def _earlier(request: Request, lines: list[LogLine]) -> Response:
    return render.fragment(request, "log/_earlier.html", lines=lines, has_earlier=len(lines) == RECENT)


def _table(request: Request, visit: SeatSession, stream: bool) -> Response:
    page = PageTracker(visit, as_spectator=stream).page()
    context = {"stream": stream, "slash_words": SLASH_WORDS, "tunnel": tunnel_of(request)}
    return render.page(request, "table/table.html", visit=visit, page=page, **context)
