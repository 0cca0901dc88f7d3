"""Whether a page is being looked at. It says so with each ping, and one that falls silent is not."""

import asyncio

from app.campaigns.seat_session import SeatSession

SILENCE_SECONDS = 8  # pages ping every three


class Attention:
    """One page's. `CachedCampaign.looking` has the sum of them."""

    def __init__(self, visit: SeatSession) -> None:
        self._live, self._seat = visit.live, visit.seat.id
        self._expiry: asyncio.TimerHandle | None = None

    def look(self) -> None:
        if self._expiry:
            self._expiry.cancel()
        else:
            self._live.count_looking(self._seat, +1)
        self._expiry = asyncio.get_running_loop().call_later(SILENCE_SECONDS, self.look_away)

    def look_away(self) -> None:
        if self._expiry:
            self._expiry.cancel()
            self._expiry = None
            self._live.count_looking(self._seat, -1)
