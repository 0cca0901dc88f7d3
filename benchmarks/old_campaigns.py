"""Whether a campaign slows as it grows: in play, and in search, export and import."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from app.campaigns.campaign_cache import CampaignCache
from app.store.database import Database
from app.store.snapshots import EVERY
from benchmarks import servers
from benchmarks.ageing import age
from benchmarks.report import Row, Run, ms
from benchmarks.script import Move
from benchmarks.servers import Server
from benchmarks.tables import PageTable

MEGABYTE = 2**20


@dataclass
class Aged:
    table: PageTable
    events: int
    file: Path

    async def get(self, path: str) -> bytes:
        campaign = self.table.campaign
        return await self.table.http.send("GET", path.format(campaign.id), campaign.tokens[0])


Task = Callable[[Aged, int], Awaitable[object]]  # with the number of the sample


async def measure(run: Run) -> AsyncIterator[Row]:
    url, sizes = servers.new_sqlite(run.folder), run.size((1_000, 10_000, 100_000), (200, 1_000, 10_000))
    async with AsyncExitStack() as stack:
        server = stack.enter_context(servers.concede(url))
        *campaigns, other = server.found(["young", "middling", "old", "other"])
        for campaign, events in zip(campaigns, sizes, strict=True):
            age(url, campaign, events=events + EVERY // 2)  # each as far from its last snapshot
        young, middling, old = [
            Aged(await stack.enter_async_context(PageTable(server.port, one)), events, run.folder / one.id)
            for one, events in zip(campaigns, sizes, strict=True)
        ]
        database = Database(url)
        stack.callback(database.close)
        samples = run.size(49, 7)
        everyday: dict[str, Task] = {
            "Cold open": lambda one, _: CampaignCache(database).open(one.table.campaign.id),
            "A replay step": lambda one, n: one.get(f"/c/{{}}/archive/replay/{one.events + 2 * n}"),
            "The archive's first page": lambda one, _: one.get("/c/{}/archive"),
            "A command": lambda one, _: one.table.play(1),
            "Undo": lambda one, _: one.table.give(Move(0, {"type": "undo"})),
        }
        for name, task in everyday.items():
            yield await _compare(name, task, young, old, samples)

        def search(one: Aged, _: int) -> Awaitable[bytes]:
            return one.get("/api/campaigns/{}/search?q=milestone+unicorn")  # no match, so all is read

        yield await _compare("Search", search, middling, old, samples)
        neighbour = await stack.enter_async_context(PageTable(server.port, other))
        for name, transfer in (("Export", _export), ("Import", _import)):
            for row in await _in_bulk(name, transfer, server, (middling, old), neighbour):
                yield row


async def _compare(name: str, task: Task, small: Aged, large: Aged, samples: int) -> Row:
    times: tuple[list[float], list[float]] = [], []
    for sample in range(samples):
        for one, taken in zip((small, large), times, strict=True):
            started = time.perf_counter()
            await task(one, sample)
            taken.append(time.perf_counter() - started)
    return _row(name, small, large, median(times[0]), median(times[1]))


def _row(name: str, small: Aged, large: Aged, short: float, long: float) -> Row:
    measure, against = f"{name}, {large.events:,} events", f"{small.events:,} events, {ms(short)}"
    return Row(measure, ms(long), against, long / short)


async def _in_bulk(
    name: str,
    transfer: Callable[[Server, Aged], None],
    server: Server,
    both: Sequence[Aged],
    neighbour: PageTable,
) -> list[Row]:
    """Another table plays ten commands a second meanwhile."""
    small, large = both
    seconds, growth, waits = [], [], list[float]()
    for one in (small, small, large):  # the first only warms up
        before = peak = server.memory()
        running, waits = asyncio.create_task(asyncio.to_thread(_timed, transfer, server, one)), []
        while not running.done():
            waits += await neighbour.play(1)
            peak = max(peak, server.memory())
            await asyncio.wait([running], timeout=0.1)
        seconds.append(running.result())
        growth.append((peak - before) / MEGABYTE)
    files = [f"{one.file.stat().st_size / MEGABYTE:.1f} MB" for one in both]
    return [
        _row(name, small, large, seconds[1], seconds[2]),
        Row(
            "Memory taken meanwhile",
            f"{growth[2]:.1f} MB for a file of {files[1]}",
            f"{growth[1]:.1f} MB for {files[0]}",
        ),
        Row("A command at another table meanwhile", f"{ms(median(waits))}, at worst {ms(max(waits))}"),
    ]


def _timed(transfer: Callable[[Server, Aged], None], server: Server, one: Aged) -> float:
    started = time.perf_counter()
    transfer(server, one)
    return time.perf_counter() - started


def _export(server: Server, one: Aged) -> None:
    campaign = one.table.campaign
    path, as_gm = f"/api/campaigns/{campaign.id}/export", {"Authorization": f"Bearer {campaign.tokens[0]}"}
    with (
        server.client() as client,
        client.stream("GET", path, headers=as_gm) as reply,
        one.file.open("wb") as file,
    ):
        file.writelines(reply.raise_for_status().iter_bytes())


def _import(server: Server, one: Aged) -> None:
    with server.client() as client, one.file.open("rb") as file:
        client.post("/api/campaigns/import", files={"file": file}).raise_for_status()
