"""Where zones lie until the GM moves them: near their neighbours, and clear of the lines between others."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from math import dist, gcd

from app.rules.core.zones import COLUMNS, ROWS, Link, Spot, Zone
from app.rules.values import Id

_Cell = tuple[int, int]  # column, row
_IN_THE_WAY = 10  # the cost of a line that passes under a zone, in cells of distance


def arranged(zones: Sequence[Zone], links: Sequence[Link], spots: Mapping[Id, Spot]) -> dict[Id, Spot]:
    """A spot for every zone. Those that have one keep it."""
    near: dict[Id, list[Id]] = {zone.id: [] for zone in zones}
    for one, other in links:
        near[one].append(other)
        near[other].append(one)
    width = 2 if len(zones) == 4 else 3 if len(zones) <= 9 else COLUMNS
    cells = {zone: (spot.column, spot.row) for zone, spot in spots.items()}
    lined = {cell for a, b in links if a in cells and b in cells for cell in _between(cells[a], cells[b])}
    while waiting := [zone for zone in near if zone not in cells]:
        attached = (one for one in waiting if any(other in cells for other in near[one]))
        at_an_end = (one for one in waiting if len(near[one]) < 2)  # so that a chain lies in a row
        zone = next(chain(attached, at_an_end, waiting))
        ends = [cells[other] for other in near[zone] if other in cells]
        cells[zone] = _best(ends, set(cells.values()), lined, width)
        lined.update(cell for end in ends for cell in _between(cells[zone], end))
    return {zone.id: Spot(*cells[zone.id]) for zone in zones}


def _best(ends: Sequence[_Cell], taken: set[_Cell], lined: set[_Cell], width: int) -> _Cell:
    """Of equally good cells, the first in reading order."""

    def cost(cell: _Cell) -> float:
        blocked = (cell in lined) + sum(under in taken for end in ends for under in _between(cell, end))
        return _IN_THE_WAY * blocked + sum(dist(cell, end) for end in ends)

    rows = min(ROWS, max((row for _, row in taken), default=0) + 2)
    free = ((column, row) for row in range(rows) for column in range(width) if (column, row) not in taken)
    return min(free, key=cost)


def _between(one: _Cell, other: _Cell) -> Iterator[_Cell]:
    """The cells whose middles lie on the line from one to the other."""
    across, down = other[0] - one[0], other[1] - one[1]
    steps = gcd(across, down)
    for step in range(1, steps):
        yield one[0] + across * step // steps, one[1] + down * step // steps
