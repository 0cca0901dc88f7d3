"""The API's socket only says that there is news. Fetch the view to read it."""

from collections.abc import Callable

from fastapi import APIRouter, WebSocket

from app.campaigns.seat_session import SeatSession
from app.views.headline import sync
from app.web.sockets import follow

router = APIRouter()


@router.websocket("/api/campaigns/{campaign}/ws")
async def api_socket(socket: WebSocket, campaign: str) -> None:
    await follow(socket, campaign, _reporter, present=True)


def _reporter(visit: SeatSession) -> Callable[[], str | None]:
    told = None

    def report() -> str | None:
        nonlocal told
        now, before = sync(visit.viewer), told
        told = f'{{"seq":{now.seq},"step":{now.step}}}'
        return told if told != before else None

    return report
