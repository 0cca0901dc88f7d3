"""Rate limits, far above what a table needs. Each process counts for itself, in memory."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection

from app.campaigns import tokens
from app.rules.refusal import Refusal


class Rate(NamedTuple):
    things: str
    limit: RateLimitItem


FOUNDING = Rate("new campaigns from one address", parse("60/hour"))
JOINING = Rate("tries at joining from one address", parse("120/minute"))
ASKING = Rate("requests for a seat from one address", parse("30/hour"))
COMMANDS = Rate("commands from one seat", parse("600/minute"))
UPLOADS = Rate("pictures from one seat", parse("120/minute"))
CONNECTING = Rate("new connections from one seat", parse("120/minute"))
OPEN_SOCKETS = 50  # for one seat


class TooFast(Refusal):
    def __init__(self, detail: str, seconds: int) -> None:
        super().__init__("too_fast", detail)
        self.seconds = seconds


class Throttle:
    def __init__(self, on: bool) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage()) if on else None
        self._open: Counter[tuple[str, ...]] = Counter()

    def count(self, rate: Rate, *who: str) -> None:
        if self._limiter is None or self._limiter.hit(rate.limit, rate.things, *who):
            return
        reset = self._limiter.get_window_stats(rate.limit, rate.things, *who).reset_time
        seconds = max(1, math.ceil(reset - time.time()))
        wait = f"{seconds} s" if seconds < 120 else f"{math.ceil(seconds / 60)} minutes"
        limit = f"{rate.limit.amount} {rate.things} each {rate.limit.GRANULARITY.name}"
        raise TooFast(f"That is too fast: the limit is {limit}. Try again in {wait}.", seconds)

    @contextmanager
    def socket(self, *who: str) -> Iterator[None]:
        self.count(CONNECTING, *who)
        if self._limiter and self._open[who] >= OPEN_SOCKETS:
            raise TooFast(f"A seat can have {OPEN_SOCKETS} pages open at once. Close some.", 5)
        self._open[who] += 1
        try:
            yield
        finally:
            self._open[who] -= 1
            if not self._open[who]:
                del self._open[who]


def throttle_of(request: HTTPConnection) -> Throttle:
    throttle: Throttle = request.app.state.throttle
    return throttle


def count_caller(request: HTTPConnection, rate: Rate) -> None:
    throttle_of(request).count(rate, _caller(request))


def count_asker(request: HTTPConnection, invite: str) -> str:
    """Returns the caller's address. A new invite starts the count again, for those who share a stranger's."""
    address = _caller(request)
    throttle_of(request).count(ASKING, address, tokens.hashed(invite))
    return address


def _caller(request: HTTPConnection) -> str:
    return _subscriber(request.client.host if request.client else "")


def _subscriber(host: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose addresses from."""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
