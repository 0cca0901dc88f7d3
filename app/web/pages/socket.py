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
    socket: WebSocket, campaign: str, since: int | None = None, stream: bool = False, has: str = ""
) -> None:
    def reporter(visit: SeatSession) -> Callable[[], str | None]:
        tracker = PageTracker(visit, visit.seq if since is None else since, as_spectator=stream)
        loaded = set(has.split())

        def report() -> str | None:
            update = tracker.news()
            if update and loaded:  # only the first push, which would repeat most of the page
                update = update.but(
                    parts=[one for one in update.parts if render.fingerprint(one) not in loaded]
                )
                loaded.clear()
            return render.push(update) if update else None

        return report

    await follow(socket, campaign, reporter, present=not stream, can_look=not stream)


@router.websocket("/c/{campaign}/stream/ws")
async def stream_socket(socket: WebSocket, campaign: str, since: int | None = None) -> None:
    await page_socket(socket, campaign, since, stream=True)
