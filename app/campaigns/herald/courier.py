"""Delivering one message to a webhook, at the pace that Discord's replies ask for."""

import asyncio
from collections.abc import Sequence
from functools import cached_property

import httpx

_SUPPRESS_EMBEDS = 1 << 2
_TRIES = 4
_LONGEST_WAIT = 600.0


class WebhookGone(Exception):
    """Discord no longer knows the webhook, and asks that it is not tried again."""


class Courier:
    def __init__(self, api: str) -> None:
        self._api = api.rstrip("/")
        self._quiet_until = 0.0  # set by a global limit, which holds for every webhook

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(timeout=10, follow_redirects=False)

    async def deliver(self, path: str, content: str, pings: Sequence[str]) -> None:
        """Only a refusal to take it now is tried again. After any other failure it may have been posted."""
        body = {
            "content": content,
            "allowed_mentions": {"parse": [], "users": pings},
            "flags": _SUPPRESS_EMBEDS,
        }
        client, clock = await asyncio.to_thread(lambda: self._client), asyncio.get_running_loop().time
        for _ in range(_TRIES):
            await asyncio.sleep(self._quiet_until - clock())
            try:
                reply = await client.post(f"{self._api}/webhooks/{path}", json=body)
            except httpx.HTTPError:
                return
            if reply.status_code in (401, 403, 404):
                raise WebhookGone
            if reply.status_code != 429:
                if reply.headers.get("X-RateLimit-Remaining") == "0":
                    await asyncio.sleep(_seconds(reply.headers.get("X-RateLimit-Reset-After")))
                return
            pause = _seconds(reply.headers.get("Retry-After"))
            if "X-RateLimit-Global" in reply.headers:
                self._quiet_until = clock() + pause
            await asyncio.sleep(pause)

    async def close(self) -> None:
        if "_client" in vars(self):
            await self._client.aclose()


def _seconds(header: str | None) -> float:
    try:
        return min(_LONGEST_WAIT, float(header or ""))
    except ValueError:
        return 5.0
