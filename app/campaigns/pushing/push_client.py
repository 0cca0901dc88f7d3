"""Delivering one message to a push service: RFC 8030, with 8291's encryption and 8292's signature."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from functools import cached_property

import http_ece
import httpx
from cachetools import TTLCache
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid

from app.campaigns.pushing import endpoints, keys
from app.rules.values import Value
from app.store.push import PushSubscription

RETRY_SECONDS: tuple[float, ...] = (2, 20)
TIMEOUT_SECONDS = 10.0  # for a whole exchange, however slowly the reply comes
_LONGEST_WAIT = 120
_REPLY_BYTES = 4096
_AT_ONCE = 50
_SIGNED_SECONDS = 12 * 3600  # services refuse more than a day, and Apple a new signature within the hour

logger = logging.getLogger(__name__)


class Message(Value):
    content: bytes
    topic: str  # while the device is offline, a message takes the place of the last with its topic
    lasts: int  # seconds
    urgent: bool


class SubscriptionGone(Exception):
    """The service no longer knows it, and asks that it is not tried again."""


class PushClient:
    def __init__(self, extra_services: Collection[str] = ()) -> None:
        self._extra_services = extra_services
        self._slots = asyncio.Semaphore(_AT_ONCE)
        self._opening = asyncio.Lock()
        self._signatures: TTLCache[tuple[str, str, str], str] = TTLCache(256, _SIGNED_SECONDS / 2)

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        return httpx.AsyncClient(timeout=None, follow_redirects=False)

    def allows(self, endpoint: str) -> bool:
        return endpoints.is_allowed(endpoint, self._extra_services)

    async def deliver(
        self, key: str, to: PushSubscription, message: Message, still_wanted: Callable[[], Awaitable[bool]]
    ) -> None:
        """Only what is known not to have been taken is tried again, so nothing arrives twice."""
        if not self.allows(to.endpoint):  # the host has since taken its service off the list
            return
        content = await asyncio.to_thread(_encrypted, message.content, to)
        headers = self._headers(key, to, message)
        for pause in (*RETRY_SECONDS, None):
            try:
                reply = await self._post(to.endpoint, headers, content)
            except httpx.ConnectError:
                failure, asked = "could not be reached", 0
            except (httpx.HTTPError, TimeoutError):
                failure = "did not answer"
                break
            else:
                if reply.is_success:
                    return
                if reply.status_code in (404, 410):
                    raise SubscriptionGone
                failure, asked = f"answered {reply.status_code}", _retry_after(reply)
                if reply.status_code != 429 and not reply.is_server_error:
                    break
            if pause is None or asked > _LONGEST_WAIT:
                break
            await asyncio.sleep(max(pause, asked))
            if not await still_wanted():
                return
        logger.warning("A notification was given up: %s %s.", endpoints.origin(to.endpoint), failure)

    async def close(self) -> None:
        if "_client" in vars(self):
            await self._client.aclose()

    def _headers(self, key: str, to: PushSubscription, message: Message) -> dict[str, str]:
        service, contact = endpoints.origin(to.endpoint), endpoints.contact(to.site)
        signed = self._signatures.get((key, service, contact))
        if signed is None:
            claims = {"aud": service, "sub": contact, "exp": int(time.time()) + _SIGNED_SECONDS}
            signed = Vapid.from_raw(key.encode()).sign(claims)["Authorization"]
            self._signatures[key, service, contact] = signed
        headers = {
            "Authorization": signed,
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(message.lasts),
            "Urgency": "high" if message.urgent else "normal",
        }
        if not service.endswith(".push.apple.com"):  # which is reported to refuse well-formed topics too
            # The service reads it, so it is a digest, keyed by a secret that the service does not have.
            headers["Topic"] = keys.encoded(
                hashlib.sha256(f"{to.auth} {message.topic}".encode()).digest()[:24]
            )
        return headers

    async def _post(self, endpoint: str, headers: dict[str, str], content: bytes) -> httpx.Response:
        async with self._opening:
            client = await asyncio.to_thread(lambda: self._client)  # it reads the certificates from disk
        async with (
            self._slots,
            asyncio.timeout(TIMEOUT_SECONDS),
            client.stream("POST", endpoint, headers=headers, content=content) as reply,
        ):
            async for _ in reply.aiter_raw():  # a short reply is read to its end, to keep the connection
                if reply.num_bytes_downloaded > _REPLY_BYTES:
                    break
            return reply


def _encrypted(content: bytes, to: PushSubscription) -> bytes:
    encrypted: bytes = http_ece.encrypt(
        content,
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=keys.decoded(to.p256dh),
        auth_secret=keys.decoded(to.auth),
    )
    return encrypted


def _retry_after(reply: httpx.Response) -> int:
    try:
        return int(reply.headers.get("Retry-After", ""))
    except ValueError:
        return 0
