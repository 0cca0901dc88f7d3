"""Clients that cost little, since the load is made on the machine that is being measured."""

import asyncio
import re
from typing import Self

from websockets.asyncio.client import ClientConnection, connect

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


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
        if self._streams is None or self._streams[0].at_eof():  # the server hangs up on an idle one
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        content = body.encode()
        lines = [
            f"{method} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self._port}",
            f"Authorization: Bearer {token}",
        ]
        lines += ["Content-Type: application/json", f"Content-Length: {len(content)}"]
        lines += [f"Idempotency-Key: {key}"] if key else []
        writer.write("\r\n".join([*lines, "", ""]).encode() + content)
        head = await reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        reply = await reader.readexactly(int(length[1])) if length else b""
        if not length or not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{method} {path} {body} was answered with {head + reply!r}")
        return reply

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()


async def open_socket(port: int, path: str, token: str = "") -> ClientConnection:
    return await connect(
        f"ws://127.0.0.1:{port}{path}",
        additional_headers={"Authorization": f"Bearer {token}"},
        compression=None,
        max_size=None,
        open_timeout=120,
        ping_interval=None,
        proxy=None,
    )
