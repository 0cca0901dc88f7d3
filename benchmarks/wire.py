"""Clients that cost little, since the load is made on the machine that is being measured."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from websockets.asyncio.client import ClientConnection, connect


@dataclass(frozen=True)
class Reply:
    head: str
    body: bytes = b""

    def header(self, name: str) -> str | None:
        return self.head.partition(f"\r\n{name}: ")[2].partition("\r\n")[0] or None

    def ok(self) -> bytes:
        if not self.head.startswith("HTTP/1.1 20"):
            raise RuntimeError(f"A request was answered with {self}")
        return self.body


class Http:
    """One kept-alive connection. httpx would spend more CPU on a request than the floor does."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()

    async def send(self, method: str, path: str, token: str, body: str = "", key: str = "") -> bytes:
        """As a program calls the API."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        return (
            await self.request(method, path, headers | ({"Idempotency-Key": key} if key else {}), body)
        ).ok()

    async def request(self, method: str, path: str, headers: dict[str, str], body: str = "") -> Reply:
        content = body.encode()
        headers = {"Host": f"127.0.0.1:{self._port}", "Content-Length": str(len(content)), **headers}
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        message = "\r\n".join([*lines, "", ""]).encode() + content
        if self._streams and not (self._streams[0].at_eof() or self._streams[1].is_closing()):
            with suppress(ConnectionError, asyncio.IncompleteReadError):  # the server hangs up on an idle one
                return await _exchange(*self._streams, message)
        self.close()
        self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        return await _exchange(*self._streams, message)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()


async def _exchange(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, message: bytes) -> Reply:
    writer.write(message)
    reply = Reply((await reader.readuntil(b"\r\n\r\n")).decode())
    return Reply(reply.head, await reader.readexactly(int(reply.header("content-length") or 0)))


async def open_socket(port: int, path: str, token: str = "") -> ClientConnection:
    return await connect(
        f"ws://127.0.0.1:{port}{path}",
        additional_headers={"Authorization": f"Bearer {token}"},
        compression=None,
        max_queue=None,
        max_size=None,
        open_timeout=120,
        ping_interval=None,
        proxy=None,
    )
