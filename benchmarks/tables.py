"""A table of six sockets at each kind of server. A move is over when all six have heard of it."""

import asyncio
import json
import re
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Generic, Self, TypeVar

from websockets import ConnectionClosed
from websockets.asyncio.client import ClientConnection

from benchmarks import script
from benchmarks.script import Campaign, Move
from benchmarks.wire import Http, open_socket

SEATS = range(script.PLAYERS + 1)


M = TypeVar("M")


class Table(ABC, Generic[M]):
    version = re.compile(r'data-seq="(\d+)"')  # finds how far a push brings its page

    def __init__(self, port: int, moves: Iterator[M]) -> None:
        self.port = port
        self.moves = moves
        self.sockets: list[ClientConnection] = []
        self._heard = [(-1, 0.0) for _ in SEATS]  # each socket's latest version, and when it came
        self._news = asyncio.Event()
        self._listening: list[asyncio.Task[None]] = []

    @abstractmethod
    async def connect(self, seat: int) -> ClientConnection: ...

    @abstractmethod
    async def give(self, move: M) -> int:
        """The version that it makes."""

    def hear(self, seat: int, text: str) -> None:
        """Called with each push as it comes."""

    async def follow_up(self) -> None:
        """Whatever the pages do once they all have a move."""

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def open(self) -> None:
        for seat in SEATS:
            self.sockets.append(await self.connect(seat))
            self._listening.append(asyncio.create_task(self._listen(seat)))
        await self._all_hear(0)
        await self.follow_up()

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets), *self._listening)

    async def play(self, moves: int) -> list[float]:
        """For each, the seconds from sending it until the sixth socket had it."""
        waits = []
        for _ in range(moves):
            move, sent = next(self.moves), time.perf_counter()
            async with asyncio.timeout(120):
                waits.append(await self._all_hear(await self.give(move)) - sent)
                await self.follow_up()
        return waits

    async def _all_hear(self, version: int) -> float:
        while min(self._heard)[0] < version:
            self._news.clear()
            await self._news.wait()
        return max(when for _, when in self._heard)

    async def _listen(self, seat: int) -> None:
        with suppress(ConnectionClosed):
            while True:
                text = await self.sockets[seat].recv(decode=True)
                if text == "2":  # socket.io's ping
                    await self.sockets[seat].send("3")
                elif found := self.version.search(text):
                    self._heard[seat] = int(found[1]), time.perf_counter()
                    self.hear(seat, text)
                    self._news.set()


class PageTable(Table[Move]):
    """Plays the script through the API: Concede's, or the floor's, which answers at the same addresses."""

    def __init__(self, port: int, campaign: Campaign) -> None:
        super().__init__(port, campaign.moves)
        self.campaign = campaign
        self.http = Http(port)

    async def __aexit__(self, *_: object) -> None:
        self.http.close()
        await super().__aexit__()

    async def connect(self, seat: int) -> ClientConnection:
        return await open_socket(self.port, f"/c/{self.campaign.id}/ws", self.campaign.tokens[seat])

    async def give(self, move: Move) -> int:
        path, token = f"/api/campaigns/{self.campaign.id}/commands", self.campaign.tokens[move.seat]
        reply = await self.http.send("POST", path, token, json.dumps(move.command), secrets.token_hex(16))
        return int(json.loads(reply)["seq"])


class BoardgameTable(Table[Move]):
    """Speaks socket.io's frames, so that one client makes the load for every server."""

    version = re.compile(r'"_stateID":(\d+)')

    def __init__(self, port: int, match: str, played: int = 0) -> None:
        super().__init__(port, stand_in_moves(played))
        self._match = match
        self._played = played

    async def connect(self, seat: int) -> ClientConnection:
        socket = await open_socket(self.port, "/socket.io/?EIO=4&transport=websocket")
        await socket.recv()
        await socket.send("40/rolls,")
        await socket.recv()
        await socket.send(self._frame("sync", self._match, str(seat), None, len(SEATS)))
        return socket

    async def give(self, move: Move) -> int:
        payload = {"type": move.command["type"], "args": [move.command], "playerID": str(move.seat)}
        action = {"type": "MAKE_MOVE", "payload": payload}
        await self.sockets[move.seat].send(
            self._frame("update", action, self._played, self._match, str(move.seat))
        )
        self._played += 1
        return self._played

    def _frame(self, *message: object) -> str:
        return f"42/rolls,{json.dumps(message)}"


def stand_in_moves(played: int = 0) -> Iterator[Move]:
    """The script, for the servers that have no ids of their own."""
    moves = script.moves(
        [script.Fighter(str(n), script.seat_of(n), "0", "0") for n in range(script.CHARACTERS)]
    )
    for _ in range(played):
        next(moves)
    return moves


def floor_table(port: int, name: str) -> PageTable:
    return PageTable(port, Campaign(name, [], [""] * len(SEATS), stand_in_moves()))


async def play_at_once(tables: Sequence[Table[Any]], moves: int) -> None:
    await asyncio.gather(*(table.play(moves) for table in tables))
