"""Commands that wait together are written together."""

import asyncio
import threading

from app.rules.engine.deciding import NothingChanged
from app.rules.engine.log import Entry
from app.store import access, log
from app.store.database import Database
from app.store.errors import Clash


def test_a_command_that_clashes_fails_alone_though_its_rows_were_merged_with_others(database_url):
    database, roads = Database(database_url), ["east", "north", "west"]
    entry = Entry(1, "chat.say", "gm", None, 0.0, (NothingChanged(), NothingChanged()))

    def append(road):
        return asyncio.ensure_future(database.write(road, log.appending(road, entry, log.Receipt())))

    async def play():
        for road in roads:
            await database.write(road, lambda c, road=road: access.create_campaign(c, road, "fate", "", road))
        await append("north")
        gate = threading.Event()
        holding = asyncio.ensure_future(database.write("", lambda _: gate.wait()))
        waiting = [append(road) for road in roads]
        await asyncio.sleep(0)
        gate.set()
        await holding
        return await asyncio.gather(*waiting, return_exceptions=True), await database.read(log.heads, roads)

    (east, north, west), heads = asyncio.run(play())
    database.close()

    assert (east, type(north), west) == (None, Clash, None)
    assert heads == {"east": 2, "north": 2, "west": 2}
