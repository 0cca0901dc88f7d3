"""The `concede` command, as a server that recorded games can be played on."""

from collections.abc import Callable
from functools import wraps
from random import Random
from typing import Any

from fastapi import WebSocket

from app import cli
from app.campaigns import commands
from app.campaigns.seat_session import SeatSession
from app.rules.engine.command import Command
from app.rules.engine.deciding import Decision, decide
from app.rules.state import Seat, State
from app.web import sockets
from app.web.pages import socket
from benchmarks.dice import dice_for
from benchmarks.pages import NO_NEWS

Report = Callable[[], str | None]


def seed_the_dice() -> None:
    def seeded(state: State, actor: Seat, command: Command, _: Random) -> Decision:
        return decide(state, actor, command, dice_for(state))

    vars(commands)["decide"] = seeded


def report_no_news() -> None:
    """A page with nothing new is sent a few bytes, so that the load can tell when a command is over."""

    @wraps(sockets.follow)
    async def follow(
        page: WebSocket, campaign: str, reporter: Callable[[SeatSession], Report], **options: Any
    ) -> None:
        def never_silent(visit: SeatSession) -> Report:
            report = reporter(visit)
            return lambda: report() or f'{NO_NEWS} data-seq="{visit.seq}"'

        await sockets.follow(page, campaign, never_silent, **options)

    vars(socket)["follow"] = follow


if __name__ == "__main__":
    seed_the_dice()
    report_no_news()
    cli.main()
