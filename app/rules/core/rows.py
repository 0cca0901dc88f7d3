"""A list on a sheet is replaced whole, and what stays on it keeps its id."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from app.rules.engine.game import Game
from app.rules.values import Id


class Row(Protocol):
    @property
    def id(self) -> Id | None: ...

    @property
    def name(self) -> str: ...


def identify(game: Game, rows: Sequence[Row], held: Sequence[Row]) -> Iterator[Id]:
    """An id for each row. One that is already on the sheet keeps its own, known by id or else by name."""
    unclaimed = {thing.id: thing.name for thing in held if thing.id}
    claimed = [row.id if row.id and unclaimed.pop(row.id, None) else None for row in rows]
    by_name: dict[str, list[Id]] = {}
    for old, name in unclaimed.items():
        by_name.setdefault(name, []).append(old)
    for row, identity in zip(rows, claimed, strict=True):
        namesakes = by_name.get(row.name)
        yield identity or (namesakes.pop(0) if namesakes else game.new_id())
