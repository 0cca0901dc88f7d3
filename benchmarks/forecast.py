"""What a forecast of four against four costs, and how long another table waits meanwhile."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from statistics import median

from benchmarks import servers
from benchmarks.games import record
from benchmarks.replaying import BotTable, UnwatchedTable
from benchmarks.report import Row, Run, ms
from benchmarks.script import Fields
from benchmarks.servers import Server
from benchmarks.turns import seat_bots, take_turns
from benchmarks.wire import Http

BUDGET = 2_000  # ordinary commands
TURN = 10  # commands at each table
PAUSE = 0.05  # seconds between the neighbour's commands


async def measure(run: Run, ruleset: str) -> AsyncIterator[Row]:
    turns, samples = run.size(6, 3), run.size(60, 20)
    games = [record(ruleset, "usual", (1 + turns) * TURN, seed) for seed in range(run.size(20, 4))]
    neighbours_game = record(ruleset, "usual", run.size(600, 150))
    async with AsyncExitStack() as stack:
        watched = await seat_bots(stack, servers.new_sqlite(run.folder), games)
        unwatched = await seat_bots(stack, servers.new_sqlite(run.folder), games, UnwatchedTable)
        await take_turns([watched, unwatched], turns, TURN)

        address = await _four_against_four(unwatched.server, ruleset)
        before = _cpu(unwatched.server)
        runs = await _forecast(unwatched.server, *address)
        spent = _cpu(unwatched.server) - before
    for title, table in ((f"CPU for {runs} runs of four against four", watched), ("The same", unwatched)):
        pages = "six pages" if table is watched else "no page"
        budget = BUDGET * table.cpu
        yield Row(title, ms(spent), f"{BUDGET:,} commands with {pages} open, {ms(budget)}", spent / budget)

    async with AsyncExitStack() as stack:
        ours = await seat_bots(stack, servers.new_sqlite(run.folder), [neighbours_game])
        [neighbour], address = ours.tables, await _four_against_four(ours.server, ruleset)
        await neighbour.play(samples)  # to warm up
        alone, waits = [await _wait(neighbour) for _ in range(samples)], list[float]()
        asking = asyncio.create_task(_forecast(ours.server, *address))
        while not asking.done() and len(waits) < len(neighbours_game.play) - 2 * samples:
            waits.append(await _wait(neighbour))
        await asking
    for title, pick in (("Usual wait at another table meanwhile", median), ("Its longest wait", max)):
        figure = f"{ms(pick(waits))}, of {len(waits)} commands"
        yield Row(title, figure, f"alone, {ms(pick(alone))}", pick(waits) / pick(alone))


def _sheet(ruleset: str, number: int) -> Fields:
    if ruleset == "fate":
        skills = {"Fight": 4 - number % 3, "Athletics": 3 - number % 3, "Physique": number, "Notice": 2}
        return {"aspects": ["Old soldier", "Quick to anger", "Owes a debt"], "skills": skills}
    traits, items = (
        [{"name": "Brawling", "grade": 1 + number % 2}],
        [{"name": "Staff", "grade": 1, "load": 1}],
    )
    return {"stamina": 8 + number % 3, "traits": traits, "items": items}


async def _four_against_four(server: Server, ruleset: str) -> tuple[str, str]:
    """Four players' characters against their likes. Returns the campaign's path, and the GM's token."""
    async with Http(server.port) as http:
        new = {"name": "The ford", "gm_name": "GM", "ruleset": ruleset}
        founded = json.loads(await http.send("POST", "/api/campaigns", "", json.dumps(new)))
        path, token = f"/api/campaigns/{founded['campaign']}", founded["token"]

        async def do(type: str, **fields: object) -> str:
            reply = await http.send("POST", f"{path}/commands", token, json.dumps({"type": type, **fields}))
            return str(json.loads(reply).get("id"))

        sides = {
            name: [
                await do("character.create", name=f"{name} {n}", claimable=players, **_sheet(ruleset, n))
                for n in range(4)
            ]
            for name, players in (("Heroes", True), ("Foes", False))
        }
        parties = [{"name": name, "characters": members} for name, members in sides.items()]
        opening = {} if ruleset == "fate" else {"initiator": sides["Heroes"][0]}
        await do("conflict.start", objective="Cross", parties=parties, **opening)
    return path, token


async def _forecast(server: Server, path: str, token: str) -> int:
    async with Http(server.port) as http:
        return int(json.loads(await http.send("GET", f"{path}/forecast", token))["runs"])


def _cpu(server: Server) -> float:
    """With that of the workers that have ended."""
    times = server.process.cpu_times()
    return server.cpu() + float(times.children_user + times.children_system)


async def _wait(table: BotTable) -> float:
    await asyncio.sleep(PAUSE)
    [wait] = await table.play(1)
    return wait
