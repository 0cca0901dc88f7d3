"""What the archive's routes share: the reader, and rendering on a thread."""

import asyncio
from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request, Response

from app.campaigns.archive.reader import Reader
from app.rules.values import END
from app.views.archive.calendar import Calendar
from app.web import render
from app.web.seats import Seated

Seq = Annotated[int, Path(ge=0, le=END)]
Until = Annotated[int, Query(ge=0, le=END)]


async def _reader(request: Request, visit: Seated) -> Reader:
    """The browser's zone is in a cookie, which zone.js sets."""
    return Reader(visit, await asyncio.to_thread(Calendar.of, request.cookies.get("zone")))


Reading = Annotated[Reader, Depends(_reader)]


async def page(request: Request, reader: Reader, template: str, /, **context: Any) -> Response:
    context |= {
        "visit": reader.visit,
        "calendar": reader.calendar,
        "gm": reader.gm,
        "as_of": reader.state.seq,
        "picked_seat": render.picked_seat(request, reader.visit),
        "on_discord": reader.on_discord,
    }
    return await asyncio.to_thread(render.page, request, f"archive/{template}", **context)
