"""Whether a page is being looked at. It says so with each ping, and one that falls silent is not."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from app.campaigns.seat_session import SeatSession
from app.store import read_marks
from app.store.errors import Unavailable

SILENCE_SECONDS = 8  # pages ping every three
SAVE_SECONDS = 60  # the most reading that a server's death can forget


class Attention:
    """One page's. `CachedCampaign.looking` has the sum of them. What it is shown meanwhile is read."""

    def __init__(self, visit: SeatSession) -> None:
        self._live, self._seat = visit.live, visit.seat.id
        self._expiry: asyncio.TimerHandle | None = None
        self._read_to = self._saved = 0
        self._saved_at = time.monotonic()
        self._saving: set[asyncio.Task[None]] = set()

    def look(self) -> None:
        if self._expiry:
            self._expiry.cancel()
        else:
            self._live.count_looking(self._seat, +1)
        self._expiry = asyncio.get_running_loop().call_later(SILENCE_SECONDS, self._stop)
        self._read()
        if time.monotonic() - self._saved_at > SAVE_SECONDS:
            self._save()

    def look_away(self) -> None:
        """The page says so itself, so it has had every push."""
        if self._expiry:
            self._read()
            self._stop()

    async def close(self) -> None:
        self._stop()
        if self._saving:
            await asyncio.wait(self._saving)

    def _read(self) -> None:
        self._read_to = self._live.read_to[self._seat] = self._live.state.seq

    def _stop(self) -> None:
        if self._expiry:
            self._expiry.cancel()
            self._expiry = None
            self._live.count_looking(self._seat, -1)
            self._save()

    def _save(self) -> None:
        if self._read_to > self._saved:
            self._saved, self._saved_at = self._read_to, time.monotonic()
            task = asyncio.create_task(self._write(self._read_to))
            self._saving.add(task)
            task.add_done_callback(self._saving.discard)

    async def _write(self, seq: int) -> None:
        advance = partial(read_marks.advance, campaign=self._live.id, seat=self._seat, seq=seq)
        with suppress(Unavailable):  # at worst, some lines are shown as unread again
            await self._live.database.write(self._live.id, advance)
