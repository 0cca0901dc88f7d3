"""Delivering one message to a webhook, at the pace that Discord's replies ask for."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version

import httpx
from pydantic import BaseModel, Field, ValidationError

_SUPPRESS_EMBEDS = 1 << 2
_TRIES = 4
_LONGEST_WAIT = 3600.0
_LONGEST_THREAD_NAME = 100

# Discord's own error codes.
_UNKNOWN_CHANNEL, _UNKNOWN_WEBHOOK, _WRONG_TOKEN = 10003, 10015, 50027
_TAG_NEEDED, _THREAD_LOCKED, _THREAD_NEEDED = 40067, 160005, 220001
_NAME_A_POST = "Connect again with ?thread_id= and a post's id at the end of the address."
_REASONS = {
    _UNKNOWN_CHANNEL: "Discord no longer knows the thread or channel.",
    _TAG_NEEDED: f"The forum takes no new post without a tag. {_NAME_A_POST}",
    _THREAD_LOCKED: "The thread is locked.",
    _THREAD_NEEDED: f"The channel is a forum. {_NAME_A_POST}",
}
UNKNOWN_WEBHOOK = "Discord no longer knows this campaign's webhook."


class WebhookGone(Exception):
    """Discord no longer knows the webhook or its thread, and asks that it is not tried again."""


@dataclass
class Outcome:
    failure: str | None = None  # a sentence of our own, since a relay's words could quote the token
    new_thread: str | None = None


class _Body(BaseModel):
    """The fields that we read, of an error or of a message."""

    code: int | None = None
    retry_after: float | None = None
    channel_id: str | None = Field(None, pattern=r"^[0-9]+$")


class WebhookClient:
    def __init__(self, api: str, site: str | None = None) -> None:
        self._api = api.rstrip("/")
        self._agent = f"DiscordBot ({site or 'http://localhost'}, {version('concede')}) Concede"
        self._quiet_until = 0.0  # set by a global limit, which holds for every webhook

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(timeout=10, follow_redirects=False, headers={"User-Agent": self._agent})

    async def is_unknown(self, path: str) -> bool:
        """Whether Discord itself says that there is no such webhook. Nothing is posted."""
        if asyncio.get_running_loop().time() < self._quiet_until:
            return False
        client = await asyncio.to_thread(lambda: self._client)
        try:
            reply = await client.get(f"{self._api}/webhooks/{path.partition('?')[0]}", timeout=5)
        except httpx.HTTPError:
            return False
        return _body(reply).code in (_UNKNOWN_WEBHOOK, _WRONG_TOKEN)

    async def deliver(self, path: str, content: str, pings: Sequence[str], title: str = "Concede") -> Outcome:
        """A forum takes messages only in a thread, so if `path` names none, one is made with this `title`."""
        message = {
            "content": content,
            "allowed_mentions": {"parse": [], "users": pings},
            "flags": _SUPPRESS_EMBEDS,
        }
        try:
            reply = await self._post(path, message)
            if opening := _body(reply).code == _THREAD_NEEDED and "thread_id" not in path:
                name = (
                    title if len(title) <= _LONGEST_THREAD_NAME else f"{title[: _LONGEST_THREAD_NAME - 1]}…"
                )
                reply = await self._post(path, message | {"thread_name": name})
        except httpx.HTTPError:
            return Outcome("Discord could not be reached, or did not answer.")
        body = _body(reply)
        if reply.is_success:
            return Outcome(new_thread=body.channel_id if opening else None)
        reason = _REASONS.get(body.code or 0)
        if reply.status_code in (401, 404) or body.code == _UNKNOWN_CHANNEL:
            raise WebhookGone(reason or UNKNOWN_WEBHOOK)
        code = f", with error code {body.code}" if body.code else ""
        return Outcome(reason or f"Discord answered {reply.status_code} {_phrase(reply)}{code}.")

    async def close(self) -> None:
        if "_client" in vars(self):
            await self._client.aclose()

    async def _post(self, path: str, message: object) -> httpx.Response:
        """Only a 429 is tried again. After any other failure it may have been posted."""
        # Without `wait`, Discord reports success for a message that it did not save.
        url = httpx.URL(f"{self._api}/webhooks/{path}").copy_add_param("wait", "true")
        client, clock = await asyncio.to_thread(lambda: self._client), asyncio.get_running_loop().time
        for _ in range(_TRIES):
            await asyncio.sleep(self._quiet_until - clock())
            reply = await client.post(url, json=message)
            if reply.status_code != 429:
                if reply.headers.get("X-RateLimit-Remaining") == "0":
                    await asyncio.sleep(_seconds(reply.headers.get("X-RateLimit-Reset-After")))
                break
            pause = _seconds(_body(reply).retry_after or reply.headers.get("Retry-After"))
            if "X-RateLimit-Global" in reply.headers:
                self._quiet_until = clock() + pause
            await asyncio.sleep(pause)
        return reply


def _body(reply: httpx.Response) -> _Body:
    try:
        return _Body.model_validate_json(reply.content)
    except ValidationError:  # a proxy in front of Discord answers in HTML
        return _Body()


def _phrase(reply: httpx.Response) -> str:
    return httpx.codes.get_reason_phrase(reply.status_code) or "Error"


def _seconds(given: str | float | None) -> float:
    try:
        return min(_LONGEST_WAIT, float(given or ""))
    except ValueError:
        return 5.0
