"""Whether a command costs more, and sends more, at a large table than at a usual one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from statistics import mean

from benchmarks import servers
from benchmarks.cases import CASES
from benchmarks.games import record
from benchmarks.replaying import BotTable, set_up
from benchmarks.report import Row, Run, kilobytes, ms
from benchmarks.turns import seat_bots, take_turns


async def measure(run: Run, ruleset: str) -> AsyncIterator[Row]:
    turns, moves = run.size((8, 10), (3, 5))
    cases = ["usual", "crowd", "bench", *["aspects"] * (ruleset == "fate"), "rows"]
    games = {case: record(ruleset, case, (1 + turns) * moves) for case in cases}
    warm_up = record(ruleset, "usual", run.size(120, 60), seed=1)
    async with AsyncExitStack() as stack:
        tables = {
            case: await seat_bots(stack, servers.new_sqlite(run.folder), [games[case]]) for case in cases
        }
        for one in tables.values():  # or compiling templates would pass for the cost of a usual command
            async with BotTable(await set_up(one.server.port, warm_up), warm_up) as table:
                await table.play(len(warm_up.play))
        await take_turns(list(tables.values()), turns, moves)
    usual = tables["usual"]
    for case in cases[1:]:
        title, cpu = f"Server CPU for a command, {CASES[case].title}", tables[case].cpu
        yield Row(title, ms(cpu), f"a usual table, {ms(usual.cpu)}", cpu / usual.cpu)
    for case in cases:
        pushes = tables[case].tables[0].pushes
        (largest, command), average = max(pushes), mean(size for size, _ in pushes)
        figure = f"{kilobytes(largest)} at most (`{command}`), {kilobytes(average)} on average"
        yield Row(f"A push to one page, {CASES[case].title}", figure)
    least = usual.tables[0].pages[0].size
    for case in ("crowd", "bench"):
        size = tables[case].tables[0].pages[0].size
        against = f"a usual table, {kilobytes(least)}"
        yield Row(f"The GM's page, {CASES[case].title}", kilobytes(size), against, size / least)
