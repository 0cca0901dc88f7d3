"""Thousands of pages left open: what each costs, whether play goes on, and what is left when they go."""

import asyncio
import resource
from collections.abc import AsyncIterator
from statistics import median

from websockets.asyncio.client import ClientConnection

from benchmarks import servers
from benchmarks.report import Row, Run, ms
from benchmarks.script import ROLL, Campaign
from benchmarks.tables import PageTable
from benchmarks.wire import open_socket

PER_CAMPAIGN = 50
VISITS = 3
KILOBYTE, MEGABYTE = 2**10, 2**20


async def measure(run: Run) -> AsyncIterator[Row]:
    count = run.size(5_000, 500)
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (min(count + 1_000, most) if most > 0 else count + 1_000, most)
    )
    with servers.concede(servers.new_sqlite(run.folder)) as server:
        playing, *idle = server.found([f"table-{n}" for n in range(count // PER_CAMPAIGN + 1)])
        async with PageTable(server.port, playing) as table:
            alone = median(await table.play(20 * ROLL))
            before, crowded, full, left = server.memory(), [], [], []
            for _ in range(VISITS):
                crowds = [await _crowd(server.port, campaign) for campaign in idle]
                crowded += await table.play(10 * ROLL)
                full.append(server.memory())
                for crowd in crowds:
                    await asyncio.gather(*(socket.close() for socket in crowd))
                await asyncio.sleep(2)
                left.append(server.memory())
    figure, against = f"{full[0] / MEGABYTE:.0f} MB", f"without them, {before / MEGABYTE:.0f} MB"
    each = (full[0] - before) / count / KILOBYTE
    title = f"Memory with {count:,} open sockets"
    yield Row(title, figure, against, each, "KB each")
    yield Row(
        "A command meanwhile", ms(median(crowded)), f"without them, {ms(alone)}", median(crowded) / alone
    )
    yield Row(
        f"Memory once they have left, {VISITS} times over",
        ", ".join(f"{size / MEGABYTE:.0f}" for size in left) + " MB",
        "while open, " + ", ".join(f"{size / MEGABYTE:.0f}" for size in full) + " MB",
    )


async def _crowd(port: int, campaign: Campaign) -> list[ClientConnection]:
    async def page(token: str) -> ClientConnection:
        socket = await open_socket(port, f"/c/{campaign.id}/ws", token)
        await socket.recv()
        return socket

    tokens = campaign.tokens
    return await asyncio.gather(*(page(tokens[n % len(tokens)]) for n in range(PER_CAMPAIGN)))
