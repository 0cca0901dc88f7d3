"""Servers that are compared, taking turns under load."""

import asyncio
import time
from collections.abc import Iterable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from benchmarks import servers
from benchmarks.games import Game
from benchmarks.replaying import BotTable, set_up
from benchmarks.servers import Server
from benchmarks.tables import Table, play_at_once

T = TypeVar("T", bound=Table[Any], covariant=True)


@dataclass
class Contender(Generic[T]):
    server: Server
    tables: Sequence[T]
    commands: int = 0
    seconds: float = 0
    cpu_seconds: float = 0

    @property
    def cpu(self) -> float:
        return self.cpu_seconds / self.commands

    @property
    def rate(self) -> float:
        return self.commands / self.seconds

    async def measure(self, moves: int) -> None:
        started, cpu = time.perf_counter(), self.server.cpu()
        await play_at_once(self.tables, moves)
        self.seconds += time.perf_counter() - started
        self.cpu_seconds += self.server.cpu() - cpu
        self.commands += moves * len(self.tables)


async def seated(stack: AsyncExitStack, server: Server, tables: Iterable[T]) -> Contender[T]:
    contender = Contender(server, list(tables))
    for table in contender.tables:
        await stack.enter_async_context(table)
    return contender


async def seat_bots(
    stack: AsyncExitStack,
    database_url: str,
    games: Sequence[Game],
    kind: type[BotTable] = BotTable,
    module: str = "benchmarks.launcher",
) -> Contender[BotTable]:
    """At a server of their own."""
    # On a thread, because a server drops the sockets that are already open if its pings go unanswered.
    server = await asyncio.to_thread(stack.enter_context, servers.concede(database_url, module))
    seatings = await asyncio.gather(*(set_up(server.port, game) for game in games))
    return await seated(stack, server, map(kind, seatings, games))


async def take_turns(contenders: Sequence[Contender[Any]], turns: int, moves: int) -> None:
    """Short turns, so that a slow spell of the machine falls on all alike. One more, first, only warms up."""
    for contender in contenders:
        await play_at_once(contender.tables, moves)
    for _ in range(turns):
        for contender in contenders:
            await contender.measure(moves)
