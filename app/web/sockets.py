"""What the pages' socket and the API's have in common: who may connect, and when they are sent news."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect, status

from app.campaigns.looking import Attention
from app.campaigns.seat_session import SeatSession
from app.rules.refusal import NoSeat
from app.web.seats import visit_of
from app.web.throttle import throttle_of

SEAT_ENDED = 4401  # a close code: the link was replaced or the seat removed, so do not come back
_CLOSED_BY_THE_PAGE = (status.WS_1000_NORMAL_CLOSURE, status.WS_1001_GOING_AWAY)

logger = logging.getLogger(__name__)


async def follow(
    socket: WebSocket,
    campaign: str,
    reporter: Callable[[SeatSession], Callable[[], str | None]],
    present: bool,
    can_look: bool = False,
) -> None:
    """Send whatever the reporter has to say, on connecting and after each change."""
    visit = await visit_of(socket, campaign)  # a refusal answers the handshake, as it would any request
    attention = Attention(visit)
    with (
        throttle_of(socket).socket(campaign, visit.seat.id),
        suppress(NoSeat),
        visit.watched(present) as news,
    ):
        await socket.accept()
        sending = asyncio.create_task(_send(socket, news, reporter(visit)))
        try:
            await _answer_pings(socket, attention if can_look else None)
        finally:
            sending.cancel()
            await attention.close()


async def _send(socket: WebSocket, news: asyncio.Event, report: Callable[[], str | None]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # either means that the other end has gone
        while True:
            news.clear()
            try:
                text = report()
            except NoSeat:
                return await socket.close(SEAT_ENDED)
            except Exception:
                # Left open, it would answer pings, and so pass for a table where nothing happens.
                logger.exception("A push could not be made.")
                return await socket.close(status.WS_1011_INTERNAL_ERROR)
            if text:
                await socket.send_text(text)
                del text  # or an idle socket would keep its whole first page
            await news.wait()


async def _answer_pings(socket: WebSocket, attention: Attention | None) -> None:
    """A browser's script cannot see the protocol's own pings, so it sends its own to find a dead socket.

    A page that is in sight sends "looking" in the place of "ping".
    """
    with suppress(WebSocketDisconnect, RuntimeError):
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            text = message.get("text")
            if attention and text == "looking":
                attention.look()
            elif attention and text == "ping":
                attention.look_away()
            if text in ("ping", "looking"):
                await socket.send_text("pong")
        if attention and message.get("code") in _CLOSED_BY_THE_PAGE:
            attention.look_away()
