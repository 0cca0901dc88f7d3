"""How long a small table waits while one at the limits is busy on the same server."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack
from multiprocessing import get_context
from statistics import median

import uvloop

from benchmarks import servers
from benchmarks.games import Game, record
from benchmarks.replaying import BotTable, Seating, set_up
from benchmarks.report import Row, Run, ms
from benchmarks.turns import seat_bots
from benchmarks.wire import Http

PAUSE = 0.025  # seconds between the small table's commands


async def measure(run: Run, ruleset: str) -> AsyncIterator[Row]:
    large_game, pages = record(ruleset, "limits", run.size(40, 10)), run.size(50, 6)
    small_game, samples = record(ruleset, "usual", run.size(800, 250)), run.size(60, 20)
    async with AsyncExitStack() as stack:
        ours = await seat_bots(stack, servers.new_sqlite(run.folder), [small_game])
        [small], large = ours.tables, await set_up(ours.server.port, large_game)
        # The large table's pages are in another process, so that reading them is no part of a wait.
        elsewhere = stack.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
        await asyncio.wrap_future(elsewhere.submit(_start))
        await small.play(samples)  # to warm up
        alone = [await _wait(small) for _ in range(samples)]
        usual, left = median(alone), len(small_game.play) - 2 * samples
        against = f"its usual wait, {ms(usual)}"
        yield Row("Longest wait at a small table, alone", ms(max(alone)), against, max(alone) / usual)
        jobs: dict[str, Callable[[Seating, Game, int], None]] = {
            "plays": _play,
            f"opens and closes {pages} pages": _come_and_go,
        }
        for doing, job in jobs.items():
            busy, waits = elsewhere.submit(job, large, large_game, pages), list[float]()
            while not busy.done():
                if len(waits) == left:
                    raise RuntimeError("The small table's game ran out. Record a longer one.")
                waits.append(await _wait(small))
            busy.result()
            left -= len(waits)
            figure = f"{ms(max(waits))}, of {len(waits)} commands"
            yield Row(f"The same while one at the limits {doing}", figure, against, max(waits) / usual)


async def _wait(table: BotTable) -> float:
    await asyncio.sleep(PAUSE)
    [wait] = await table.play(1)
    return wait


def _start() -> None:
    """Running this makes the other process import all that it needs."""


def _play(seating: Seating, game: Game, _: int) -> None:
    async def play() -> None:
        async with BotTable(seating, game) as table:
            await table.play(len(game.play))

    uvloop.run(play())


def _come_and_go(seating: Seating, game: Game, pages: int) -> None:
    async def visit() -> None:
        async with AsyncExitStack() as stack, Http(seating.port) as http:
            for number in range(pages):
                name = game.at_pages[number % len(game.at_pages)]
                await seating.load(http, name)
                socket = await stack.enter_async_context(await seating.connect(name, game.play[-1].seq))
                await socket.recv()

    uvloop.run(visit())
