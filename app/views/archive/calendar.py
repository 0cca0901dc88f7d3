"""Days and times in the reader's zone."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from app.rules.values import Value

_LATEST = datetime(9000, 1, 1, tzinfo=UTC).timestamp()  # an imported file may claim any time


class Calendar(Value):
    zone: tzinfo = UTC

    @classmethod
    def of(cls, name: str | None) -> "Calendar":
        """UTC, unless this is a zone's IANA name."""
        return cls(ZoneInfo(name)) if name and name in _zones() else cls()

    def local(self, at: float) -> datetime:
        return datetime.fromtimestamp(min(max(0.0, at), _LATEST), self.zone)

    def day(self, at: float) -> str:
        local = self.local(at)
        return f"{local.day} {local:%B %Y}"

    def axis(self, times: Sequence[float]) -> list[str]:
        """Labels whose part before the comma is short, and tells the first time from the last."""
        moments = list(map(self.local, times))
        if moments[0].date() == moments[-1].date():
            return [f"{one:%H:%M}, {one.day} {one:%b %Y}" for one in moments]
        if moments[0].year == moments[-1].year:
            return [f"{one.day} {one:%b, %Y, %H:%M}" for one in moments]
        return [f"{one:%Y}, {one.day} {one:%b, %H:%M}" for one in moments]

    def moment(self, at: float) -> str:
        local = self.local(at)
        return f"{local.day} {local:%b %Y, %H:%M}"

    def iso(self, at: float) -> str:
        return self.local(at).isoformat(timespec="seconds")

    def midnights(self, at: float) -> tuple[float, float]:
        """Those before and after."""
        start = datetime.combine(self.local(at).date(), time(), self.zone)
        return start.timestamp(), (start + timedelta(days=1)).timestamp()


@cache
def _zones() -> set[str]:
    return available_timezones()
