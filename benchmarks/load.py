"""Twenty usual tables of bots playing flat out: what a command costs, and where that goes."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

from benchmarks import servers
from benchmarks.games import Game, record
from benchmarks.replaying import BotTable, UnwatchedTable
from benchmarks.report import Row, Run, ms
from benchmarks.tables import PageTable, floor_table, play_at_once
from benchmarks.turns import Contender, seat_bots, seated, take_turns
from tests.postgres import Postgres

TABLES = 20
TURN = 10  # commands at each table


async def cpu(run: Run, ruleset: str) -> AsyncIterator[Row]:
    games = _games(run, ruleset)
    async with AsyncExitStack() as stack:
        floor = await _floor(stack, run)
        ours = await seat_bots(stack, servers.new_sqlite(run.folder), games)
        unwatched = await seat_bots(stack, servers.new_sqlite(run.folder), games, UnwatchedTable)
        await take_turns([floor, ours, unwatched], _turns(run), TURN)
    yield _against_floor("Server CPU for a command, six pages open", ours, floor)
    yield _against_floor("The same with no page open", unwatched, floor)
    fetches = sum(table.fetches for table in ours.tables) / sum(len(game.play) for game in games)
    yield Row("Requests that the six pages make after a command", f"{fetches:.2f}")


async def postgres(run: Run, ruleset: str) -> AsyncIterator[Row]:
    games = _games(run, ruleset)
    async with AsyncExitStack() as stack:
        cluster = Postgres()
        stack.callback(cluster.remove)
        floor, ours = await _floor(stack, run), await seat_bots(stack, cluster.new_database(), games)
        await take_turns([floor, ours], _turns(run), TURN)
    yield _against_floor("Server CPU for a command, six pages open, on Postgres", ours, floor)


async def stages(run: Run, ruleset: str) -> AsyncIterator[Row]:
    games, url = _games(run, ruleset), servers.new_sqlite(run.folder)
    async with AsyncExitStack() as stack:
        ours = await seat_bots(stack, url, games, module="benchmarks.stopwatch")
        client = stack.enter_context(ours.server.client())
        await play_at_once(ours.tables, TURN)
        before = client.get("/spent").json()
        await ours.measure(_turns(run) * TURN)
        spent = {stage: seconds - before[stage] for stage, seconds in client.get("/spent").json().items()}
    rest = ours.cpu_seconds - sum(spent.values())
    spent["The rest: HTTP, the pages' own requests, the sockets and the event loop"] = rest
    for stage, seconds in spent.items():
        share = 100 * seconds / ours.cpu_seconds
        yield Row(stage, ms(seconds / ours.commands), f"a command, {ms(ours.cpu)}", share, "%")


def _turns(run: Run) -> int:
    return run.size(6, 3)


def _games(run: Run, ruleset: str) -> list[Game]:
    commands = (1 + _turns(run)) * TURN
    return [record(ruleset, "usual", commands, seed) for seed in range(run.size(TABLES, 8))]


async def _floor(stack: AsyncExitStack, run: Run) -> Contender[PageTable]:
    server = stack.enter_context(servers.floor())
    tables = (floor_table(server.port, f"table-{n}") for n in range(run.size(TABLES, 8)))
    return await seated(stack, server, tables)


def _against_floor(measure: str, ours: Contender[BotTable], floor: Contender[PageTable]) -> Row:
    return Row(measure, ms(ours.cpu), f"the floor, {ms(floor.cpu)}", ours.cpu / floor.cpu)
