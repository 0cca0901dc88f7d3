"""Keeping one page up to date. It is sent the latest state, never a queue, so a slow phone skips ahead."""

from app.campaigns.live import RECENT
from app.campaigns.visit import Visit
from app.rules.state import Role
from app.rules.undo import Undone
from app.rules.values import Value
from app.views.headline import Sync, sync
from app.views.line import LogLine
from app.views.part import Part
from app.views.screen import screen


class News(Value):
    sync: Sync
    parts: dict[str, Part]
    lines: list[LogLine]
    whole_log: bool  # these lines take the place of all that the page has
    has_earlier: bool


class Follower:
    """Remembers what a page shows. `since` is the `seq` that it was rendered at, if it has been."""

    def __init__(self, visit: Visit, since: int | None = None, as_spectator: bool = False) -> None:
        self._visit = visit
        self._since = since
        self._as_spectator = as_spectator
        self._shown: dict[str, Part] = {}
        self._sync: Sync | None = None

    def everything(self) -> News:
        seat, live = self._visit.seat, self._visit.live
        if self._as_spectator:
            seat = seat.but(id="stream", role=Role.SPECTATOR)
        viewer, recent = live.viewer(seat), live.recent[seat.is_gm]
        return News(
            sync(viewer), screen(viewer), list(recent), whole_log=True, has_earlier=len(recent) >= RECENT
        )

    def news(self) -> News | None:
        """What has changed since the last call, or None if this seat would notice nothing."""
        now, since, was = self.everything(), self._since, self._sync
        changed = {name: part for name, part in now.parts.items() if _differs(part, self._shown.get(name))}
        self._shown, self._since, self._sync = now.parts, now.sync.seq, now.sync
        if since is None or not self._visit.live.state.table.blanked_at <= since <= now.sync.seq:
            return now.but(parts=changed)
        if now.has_earlier and now.lines[0].seq > since:
            return now.but(parts=changed)
        lines = [line for line in now.lines if (line.undone_by or line.seq) > since]
        if now.has_earlier and _strikes_earlier_lines(lines, oldest=now.lines[0]):
            return now.but(parts=changed)
        if was and not changed and not lines and was.but(seq=0) == now.sync.but(seq=0):
            return None
        return now.but(parts=changed, lines=lines, whole_log=False)


def _strikes_earlier_lines(fresh: list[LogLine], oldest: LogLine) -> bool:
    """Whether an undo reaches lines that a page may still show, but that are no longer recent."""
    undos = {line.seq for line in fresh if line.type == Undone.type}
    return oldest.undone_by in undos or not undos <= {line.undone_by for line in fresh}


def _differs(part: Part, shown: Part | None) -> bool:
    return part is not shown and part != shown
