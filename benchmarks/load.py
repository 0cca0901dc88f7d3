"""Twenty tables playing flat out, and one alone, against the floor and boardgame.io."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from statistics import median

from benchmarks import servers
from benchmarks.ageing import age
from benchmarks.report import Row, Run, ms
from benchmarks.script import ROLL
from benchmarks.servers import Server
from benchmarks.tables import BoardgameTable, PageTable, Table, UnwatchedTable, floor_table, play_at_once
from tests.postgres import Postgres

NAMES = [f"table-{number}" for number in range(20)]


@dataclass
class Contender:
    server: Server
    tables: Sequence[Table]
    commands: int = 0
    seconds: float = 0
    cpu_seconds: float = 0
    alone: list[float] = field(default_factory=list)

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


async def seated(stack: AsyncExitStack, server: Server, tables: Iterable[Table]) -> Contender:
    return Contender(server, [await stack.enter_async_context(table) for table in tables])


async def take_turns(contenders: Sequence[Contender], turns: int, moves: int) -> None:
    """Short turns, so that a slow spell of the machine falls on all alike. The first only warms up."""
    for contender in contenders:
        await play_at_once(contender.tables, moves)
    for _ in range(turns):
        for contender in contenders:
            await contender.measure(moves)


async def cpu(run: Run) -> AsyncIterator[Row]:
    async with AsyncExitStack() as stack:
        cluster = Postgres()
        stack.callback(cluster.remove)
        server = stack.enter_context(servers.floor())
        floor = await seated(stack, server, (floor_table(server.port, name) for name in NAMES))
        sqlite = await _concede(stack, servers.new_sqlite(run.folder))
        postgres = await _concede(stack, cluster.new_database())
        unwatched = await _concede(stack, servers.new_sqlite(run.folder), kind=UnwatchedTable)
        await take_turns([floor, sqlite, postgres, unwatched], run.size(8, 2), run.size(5, 3) * ROLL)
        for _ in range(run.size(10, 2)):
            for contender in (floor, sqlite, postgres):
                contender.alone += await contender.tables[0].play(10 * ROLL)
    for name, ours, reach in (("SQLite", sqlite, 4), ("Postgres", postgres, 5)):
        measure, against = f"Server CPU for a command, {name}", f"the floor, {ms(floor.cpu)}"
        yield Row(measure, ms(ours.cpu), against, ours.cpu / floor.cpu, reach=("at most", reach))
    measure = "The same on SQLite, with no page open"
    yield Row(measure, ms(unwatched.cpu), f"the floor, {ms(floor.cpu)}", unwatched.cpu / floor.cpu)
    least = median(floor.alone)
    for name, ours in (("SQLite", sqlite), ("Postgres", postgres)):
        measure, wait = f"One table, POST to the sixth socket, {name}", median(ours.alone)
        yield Row(measure, ms(wait), f"the floor, {ms(least)}", wait / least, reach=("at most", 5))


async def stages(run: Run) -> AsyncIterator[Row]:
    async with AsyncExitStack() as stack:
        server = stack.enter_context(servers.concede(servers.new_sqlite(run.folder), "benchmarks.stopwatch"))
        ours = await seated(stack, server, (PageTable(server.port, one) for one in server.found(NAMES)))
        client = stack.enter_context(server.client())
        await play_at_once(ours.tables, 5 * ROLL)
        before = client.get("/spent").json()
        await ours.measure(run.size(40, 5) * ROLL)
        spent = {stage: seconds - before[stage] for stage, seconds in client.get("/spent").json().items()}
    spent["The rest: HTTP, the sockets and the event loop"] = ours.cpu_seconds - sum(spent.values())
    for stage, seconds in spent.items():
        share = 100 * seconds / ours.cpu_seconds
        yield Row(stage, ms(seconds / ours.commands), f"a command, {ms(ours.cpu)}", share, "%")


async def rate(run: Run) -> AsyncIterator[Row]:
    async with AsyncExitStack() as stack:
        ours = await _concede(stack, servers.new_sqlite(run.folder))
        flat_file = await _boardgame(stack, run, flat_file=True)
        in_memory = await _boardgame(stack, run, flat_file=False)
        await take_turns([ours, flat_file, in_memory], run.size(4, 1), run.size(4, 2) * ROLL)
    yield _rates("Commands a second, new games", ours, "FlatFile", flat_file, 1.5)
    yield _rates("The same, against no storage at all", ours, "in memory", in_memory, None)
    played = run.size(2002, 203)  # whole Rolls
    async with AsyncExitStack() as stack:
        ours = await _concede(stack, servers.new_sqlite(run.folder), played)
        flat_file = await _boardgame(stack, run, flat_file=True, played=played)
        await take_turns([ours, flat_file], run.size(3, 1), ROLL)
    yield _rates(f"Commands a second, from move {played:,}", ours, "FlatFile", flat_file, 5)


async def crowd(run: Run) -> AsyncIterator[Row]:
    async with AsyncExitStack() as stack:
        server = stack.enter_context(servers.concede(servers.new_sqlite(run.folder)))
        few, many = [
            await seated(
                stack, server, (PageTable(server.port, one) for one in server.found(NAMES[:4], size))
            )
            for size in (10, 100)
        ]
        await take_turns([few, many], run.size(5, 1), run.size(10, 4) * ROLL)
    measure, against = "Server CPU for a command, 100 characters", f"10 characters, {ms(few.cpu)}"
    yield Row(measure, ms(many.cpu), against, many.cpu / few.cpu, reach=("at most", 10))


async def _concede(
    stack: AsyncExitStack, database_url: str, played: int = 0, kind: type[PageTable] = PageTable
) -> Contender:
    # On a thread, because a server drops the sockets that are already open if its pings go unanswered.
    server = await asyncio.to_thread(stack.enter_context, servers.concede(database_url))
    campaigns = await asyncio.to_thread(server.found, NAMES)
    for campaign in campaigns if played else ():
        await asyncio.to_thread(age, database_url, campaign, moves=played)
    return await seated(stack, server, (kind(server.port, campaign) for campaign in campaigns))


async def _boardgame(stack: AsyncExitStack, run: Run, flat_file: bool, played: int = 0) -> Contender:
    server = await asyncio.to_thread(
        stack.enter_context, servers.boardgame(run.folder, flat_file, NAMES, played)
    )
    return await seated(stack, server, (BoardgameTable(server.port, name, played) for name in NAMES))


def _rates(measure: str, ours: Contender, store: str, theirs: Contender, reach: float | None) -> Row:
    return Row(
        measure,
        f"{ours.rate:,.0f} at {ms(ours.cpu)} of CPU",
        f"boardgame.io {store}, {theirs.rate:,.0f} at {ms(theirs.cpu)}",
        ours.rate / theirs.rate,
        reach=("at least", reach) if reach else None,
    )
