"""The table page's socket: the partials that changed, as HTML."""

from collections.abc import Callable

from fastapi import APIRouter, WebSocket

from app.campaigns.page_tracker import PageTracker
from app.campaigns.seat_session import SeatSession
from app.web import render
from app.web.sockets import follow

router = APIRouter()


@router.websocket("/c/{campaign}/ws")
async def page_socket(
    socket: WebSocket, campaign: str, since: int | None = None, stream: bool = False
) -> None:
    def reporter(visit: SeatSession) -> Callable[[], str | None]:
        tracker = PageTracker(visit, visit.seq if since is None else since, as_spectator=stream)
        return lambda: render.push(update) if (update := tracker.news()) else None

    await follow(socket, campaign, reporter, present=not stream)


@router.websocket("/c/{campaign}/stream/ws")
async def stream_socket(socket: WebSocket, campaign: str, since: int | None = None) -> None:
    await page_socket(socket, campaign, since, stream=True)
