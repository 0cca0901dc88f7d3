"""Days and times in the reader's zone."""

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

    def short_day(self, at: float) -> str:
        local = self.local(at)
        return f"{local.day} {local:%b}"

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
