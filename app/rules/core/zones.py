"""The board: zones, which of them are neighbours, where each lies, and who stands where."""

from collections.abc import Mapping
from dataclasses import field
from typing import Annotated

from pydantic import Field

from app.rules import limits
from app.rules.values import Id, Name, Picture, Value, Words, memoized

COLUMNS = 4
ROWS = 20

ZoneName = Annotated[Name, Words("A zone")]
Link = tuple[Id, Id]  # two zones that are neighbours


class Zone(Value):
    id: Id
    name: ZoneName


class Spot(Value):
    """A cell of the grid that zones lie on, counted from the top left."""

    column: Annotated[int, Field(ge=0, lt=COLUMNS)]
    row: Annotated[int, Field(ge=0, lt=ROWS)]


class Board(Value):
    zones: tuple[Zone, ...] = ()
    links: tuple[Link, ...] = ()
    spots: Mapping[Id, Spot] = field(default_factory=dict)  # a zone without one lays itself out
    positions: Mapping[Id, Id] = field(default_factory=dict)  # each character's zone
    background: Picture = None

    def zone(self, zone: Id | None) -> Zone | None:
        return self._by_id().get(zone)

    @memoized
    def _by_id(self) -> Mapping[Id | None, Zone]:
        return {zone.id: zone for zone in self.zones}

    @memoized
    def neighbours(self, zone: Id) -> tuple[Id, ...]:
        return tuple(other if one == zone else one for one, other in self.links if zone in (one, other))

    def within_a_step(self, character: Id, zone: Id) -> bool:
        """Every zone is, on a board with no neighbours set, and for someone who is not on the board yet."""
        here = self.positions.get(character)
        return not self.links or here is None or zone in self.neighbours(here)

    def without_zone(self, zone: Id) -> "Board":
        return self.updated(
            zones=tuple(one for one in self.zones if one.id != zone),
            links=tuple(link for link in self.links if zone not in link),
            spots={one: spot for one, spot in self.spots.items() if one != zone},
            positions={who: place for who, place in self.positions.items() if place != zone},
        )

    def with_placed(self, characters: tuple[Id, ...], zone: Id | None) -> "Board":
        moving = set(characters)
        others = {who: place for who, place in self.positions.items() if who not in moving}
        return self.updated(positions={**others, **dict.fromkeys(characters, zone)} if zone else others)

    def faults(self) -> list[str]:
        known = {zone.id for zone in self.zones}
        pairs = {frozenset(link) for link in self.links}
        checks = {
            "the board holds too many zones or neighbours": (
                len(self.zones) > limits.ZONES or len(self.links) > limits.NEIGHBOURS
            ),
            "two zones have one id": len(known) < len(self.zones),
            "someone stands in a zone that does not exist": not known >= set(self.positions.values()),
            "the board names a zone that does not exist": not known >= set(self.spots).union(*pairs),
            "a zone is its own neighbour, or another's twice": (
                len(pairs) < len(self.links) or any(len(pair) < 2 for pair in pairs)
            ),
            "two zones lie in one place": len(set(self.spots.values())) < len(self.spots),
        }
        return [fault for fault, found in checks.items() if found]


class FollowsBoard:
    """A ruleset's part of play that keeps something in step with the board."""

    def following(self, board: Board) -> "FollowsBoard":
        raise NotImplementedError
