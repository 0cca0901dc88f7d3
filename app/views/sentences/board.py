"""Zones, and who stands in them."""

from collections.abc import Sequence

from app.rules.core import board
from app.rules.core.zones import Link
from app.rules.state import State
from app.rules.values import Id
from app.views.line import Line, public, tells
from app.views.words import listed, with_verb


def zone_name(state: State, zone: Id | None) -> str:
    found = state.play.board.zone(zone)
    return found.name if found else "no zone"


@tells(board.ZonesAdded)
def _added(event: board.ZonesAdded, before: State, after: State) -> Line:
    new = "A new zone" if len(event.zones) == 1 else "New zones"
    return public(f"{new}: {listed(zone.name for zone in event.zones)}.", "aside")


@tells(board.ZoneRenamed)
def _renamed(event: board.ZoneRenamed, before: State, after: State) -> Line:
    return public(f"{zone_name(before, event.zone)} is now called {event.name}.", "aside")


@tells(board.ZoneRemoved)
def _removed(event: board.ZoneRemoved, before: State, after: State) -> Line:
    return public(f"{zone_name(before, event.zone)} is no longer a zone.", "aside")


@tells(board.ZonesJoined)
def _joined(event: board.ZonesJoined, before: State, after: State) -> Line:
    return _pairs(after, event.links, "is next to")


@tells(board.ZonesParted)
def _parted(event: board.ZonesParted, before: State, after: State) -> Line:
    return _pairs(after, event.links, "is no longer next to")


def _pairs(state: State, links: Sequence[Link], relation: str) -> Line:
    others: dict[Id, list[str]] = {}
    for one, other in links:
        others.setdefault(one, []).append(zone_name(state, other))
    told = (f"{zone_name(state, one)} {relation} {listed(names, most=5)}." for one, names in others.items())
    return public(" ".join(told), "silent")


@tells(board.ZonesArranged)
def _arranged(event: board.ZonesArranged, before: State, after: State) -> Line:
    return public("The zones are rearranged.", "silent")


@tells(board.TokensMoved)
def _moved(event: board.TokensMoved, before: State, after: State) -> Line:
    def told(names: list[str]) -> str:
        if event.zone is None:
            return f"{with_verb(names, 'leaves', 'leave', most=8)} the board."
        return f"{with_verb(names, 'is', 'are', most=8)} in {zone_name(after, event.zone)}."

    moved = [after.play.characters[who] for who in event.characters]
    seen = [one.name for one in moved if not one.hidden]
    return Line(told([one.name for one in moved]), told(seen) if seen else None, "aside")


@tells(board.BackgroundSet)
def _background(event: board.BackgroundSet, before: State, after: State) -> Line:
    return public(f"The board has {'a new' if event.picture else 'no'} background.", "silent")


@tells(board.BoardCleared)
def _cleared(event: board.BoardCleared, before: State, after: State) -> Line:
    return public("The board is cleared.", "silent")
