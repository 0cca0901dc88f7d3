"""Twenty tables playing the script flat out, against boardgame.io."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from benchmarks import servers
from benchmarks.ageing import age
from benchmarks.report import Row, Run, ms
from benchmarks.script import ROLL
from benchmarks.tables import BoardgameTable, PageTable
from benchmarks.turns import Contender, seated, take_turns

NAMES = [f"table-{number}" for number in range(20)]


async def measure(run: Run) -> AsyncIterator[Row]:
    async with AsyncExitStack() as stack:
        ours = await _concede(stack, servers.new_sqlite(run.folder))
        flat_file = await _boardgame(stack, run, flat_file=True)
        in_memory = await _boardgame(stack, run, flat_file=False)
        await take_turns([ours, flat_file, in_memory], run.size(4, 1), run.size(4, 2) * ROLL)
    yield _rates("Commands a second, new games", ours, "FlatFile", flat_file)
    yield _rates("The same, against no storage at all", ours, "in memory", in_memory)
    played = run.size(2002, 203)  # whole Rolls
    async with AsyncExitStack() as stack:
        ours = await _concede(stack, servers.new_sqlite(run.folder), played)
        flat_file = await _boardgame(stack, run, flat_file=True, played=played)
        await take_turns([ours, flat_file], run.size(3, 1), ROLL)
    yield _rates(f"Commands a second, from move {played:,}", ours, "FlatFile", flat_file)


async def _concede(stack: AsyncExitStack, database_url: str, played: int = 0) -> Contender[PageTable]:
    # On a thread, because a server drops the sockets that are already open if its pings go unanswered.
    server = await asyncio.to_thread(stack.enter_context, servers.concede(database_url))
    campaigns = await asyncio.to_thread(server.found, NAMES)
    for campaign in campaigns if played else ():
        await asyncio.to_thread(age, database_url, campaign, moves=played)
    return await seated(stack, server, (PageTable(server.port, campaign) for campaign in campaigns))


async def _boardgame(
    stack: AsyncExitStack, run: Run, flat_file: bool, played: int = 0
) -> Contender[BoardgameTable]:
    server = await asyncio.to_thread(
        stack.enter_context, servers.boardgame(run.folder, flat_file, NAMES, played)
    )
    return await seated(stack, server, (BoardgameTable(server.port, name, played) for name in NAMES))


def _rates(measure: str, ours: Contender[PageTable], store: str, theirs: Contender[BoardgameTable]) -> Row:
    return Row(
        measure,
        f"{ours.rate:,.0f} at {ms(ours.cpu)} of CPU",
        f"boardgame.io {store}, {theirs.rate:,.0f} at {ms(theirs.cpu)}",
        ours.rate / theirs.rate,
    )
