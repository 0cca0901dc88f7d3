"""Parts that last from one command to the next, until a field of the state that they read has changed.

What a builder reads is noted as it runs, so there is no list of inputs to keep right.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from app.views import reads
from app.views.viewer import Audience, Viewer

T = TypeVar("T")


class FreshParts:
    """Makes a part that an audience shares, or one that is a seat's own, and keeps neither."""

    def shared(self, build: Callable[[Audience], T], audience: Audience) -> T:
        return build(audience)

    def own(self, build: Callable[[Viewer], T], viewer: Viewer) -> T:
        return build(viewer)


class LastingParts(FreshParts):
    """For the pages of one campaign, whose audiences differ only in their state, `online` and `gm`."""

    def __init__(self) -> None:
        self._latest: Audience | None = None
        self._parts: dict[Hashable, tuple[Any, set[reads.Field]]] = {}

    def shared(self, build: Callable[[Audience], T], audience: Audience) -> T:
        return self._part((build, audience.gm), build, audience)

    def own(self, build: Callable[[Viewer], T], viewer: Viewer) -> T:
        seat = viewer.seat
        return self._part((build, seat), lambda noted: build(Viewer(noted, seat)), viewer.audience)

    def _part(self, key: Hashable, build: Callable[[Audience], T], audience: Audience) -> T:
        if audience is not self._latest:
            self._move_on(audience)
        if key not in self._parts:
            read: set[reads.Field] = set()
            self._parts[key] = build(audience.seeing(reads.noting(audience.state, read))), read
        part: T = self._parts[key][0]
        return part

    def _move_on(self, now: Audience) -> None:
        was, self._latest = self._latest, now
        if was is None or was.online != now.online or was.state.table.seats is not now.state.table.seats:
            self._parts = {}  # a builder is handed these apart from the state
        elif was.state is not now.state:
            changed = reads.changed(was.state, now.state)
            self._parts = {key: kept for key, kept in self._parts.items() if changed.isdisjoint(kept[1])}
