"""Keeping one page up to date. It is sent the latest state, never a queue, so a slow phone skips ahead."""

from collections.abc import Sequence

from app.campaigns.recent import Recent
from app.campaigns.seat_session import SeatSession
from app.rules.state import Role, Seat
from app.rules.values import Value
from app.views.changes import page_changes
from app.views.headline import Sync, sync
from app.views.line import LogLine
from app.views.part import Part
from app.views.screen import screen
from app.views.seat_requests import seat_requests
from app.views.viewer import Viewer

_STREAM = Seat("stream", "Stream", Role.SPECTATOR)


class Page(Value):
    sync: Sync
    parts: dict[str, Part]
    lines: Sequence[LogLine]
    has_earlier: bool


class PageUpdate(Value):
    page: Page
    parts: list[Part]
    lines: Sequence[LogLine] | None  # None: the page's lines take the place of all that were shown
    shown: Sequence[Part] = ()  # the parts of the page that these change, as they were until now


class PageTracker:
    """Remembers what a page shows. `since` is the `seq` that it was rendered at, if it has been."""

    def __init__(self, visit: SeatSession, since: int | None = None, as_spectator: bool = False) -> None:
        self._visit = visit
        self._since = since
        self._as_spectator = as_spectator
        self._shown: dict[str, Part] = {}
        self._sync: Sync | None = None

    def page(self) -> Page:
        return self._page(self._viewer())

    def news(self) -> PageUpdate | None:
        """What has changed since the last call, or None if this seat would notice nothing."""
        viewer, was = self._viewer(), self._sync
        page = self._page(viewer)
        changed = page_changes(viewer.audience, page.parts, self._shown)
        replaced = [self._shown[name] for name in changed if name in self._shown]
        lines = self._fresh_lines(page.sync)
        self._shown, self._since, self._sync = page.parts, page.sync.seq, page.sync
        if not changed and lines == [] and was and was.but(seq=0) == page.sync.but(seq=0):
            return None
        return PageUpdate(page, [part for parts in changed.values() for part in parts], lines, replaced)

    def _viewer(self) -> Viewer:
        seat = self._visit.seat
        return self._visit.live.viewer(_STREAM if self._as_spectator else seat, folds=True)

    def _recent(self) -> Recent:
        return self._visit.live.recent_for(None if self._as_spectator else self._visit.seat)

    def _page(self, viewer: Viewer) -> Page:
        recent = self._recent()
        return Page(sync(viewer), self._parts(viewer), recent.lines, recent.has_earlier)

    def _parts(self, viewer: Viewer) -> dict[str, Part]:
        live = self._visit.live
        parts = screen(viewer, live.lasting)
        if viewer.seat.is_gm:
            parts["seat-requests"] = seat_requests(viewer.audience, live.seat_requests)
        return parts

    def _fresh_lines(self, now: Sync) -> list[LogLine] | None:
        live, since = self._visit.live, self._since
        if since is None or not live.state.table.blanked_at <= since <= now.seq:
            return None
        return self._recent().since(since)
