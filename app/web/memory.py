"""Giving memory back to the system after a crowd of sockets has left."""

import asyncio
import ctypes
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app.campaigns.campaign_cache import CampaignCache
from app.views import caches

CROWD = 200  # sockets


def give_back(library: CampaignCache) -> None:
    # The caches hold little, but it lies scattered through the rest and would keep that from going back.
    library.put_away_idle()
    caches.forget()
    gc.collect()  # a closed connection is a cycle, and a quiet server may not collect for hours
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)  # glibc keeps what is freed until it is asked


class MemoryTrimmer:
    """Acts only when half of the sockets have gone, because play stands still meanwhile."""

    def __init__(self, give_back: Callable[[], None], after_seconds: float = 1) -> None:
        self._give_back = give_back
        self._after_seconds = after_seconds
        self._open = self._high = 0

    @contextmanager
    def socket(self) -> Iterator[None]:
        self._open += 1
        self._high = max(self._high, self._open)
        try:
            yield
        finally:
            self._open -= 1
            if self._high - self._open >= max(CROWD, self._open):
                self._high = self._open
                asyncio.get_running_loop().call_later(self._after_seconds, self._give_back)
