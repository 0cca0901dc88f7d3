"""What happens to the board, and laying out or clearing a whole one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Protocol

from pydantic import Field

from app.rules import limits
from app.rules.core.zones import Board, Link, Spot, Zone, ZoneName
from app.rules.engine.command import Form
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Unknown
from app.rules.state import State
from app.rules.values import CharacterId, Id, Name, Picture, Value, match_key


class ZonesAdded(Event, type="board.zones_added"):
    zones: Annotated[tuple[Zone, ...], Field(max_length=limits.ZONES)]

    def apply(self, state: State) -> State:
        board = state.play.board
        return state.with_board(board.but(zones=(*board.zones, *self.zones)))


class ZoneRenamed(Event, type="board.zone_renamed"):
    zone: Id
    name: ZoneName

    def apply(self, state: State) -> State:
        board = state.play.board
        zones = tuple(one.but(name=self.name) if one.id == self.zone else one for one in board.zones)
        return state.with_board(board.but(zones=zones))


class ZoneRemoved(Event, type="board.zone_removed"):
    zone: Id

    def apply(self, state: State) -> State:
        return state.with_board(state.play.board.without_zone(self.zone))


class ZonesJoined(Event, type="board.zones_joined"):
    links: Annotated[tuple[Link, ...], Field(max_length=limits.NEIGHBOURS)]

    def apply(self, state: State) -> State:
        board = state.play.board
        return state.with_board(board.but(links=(*board.links, *self.links)))


class ZonesParted(Event, type="board.zones_parted"):
    links: Annotated[tuple[Link, ...], Field(max_length=limits.NEIGHBOURS)]

    def apply(self, state: State) -> State:
        board, parted = state.play.board, {frozenset(link) for link in self.links}
        return state.with_board(board.but(links=tuple(k for k in board.links if frozenset(k) not in parted)))


class Lying(Value):
    zone: Id
    spot: Spot


class ZonesArranged(Event, type="board.arranged"):
    """With no zones, they lay themselves out again."""

    zones: Annotated[tuple[Lying, ...], Field(max_length=limits.ZONES)]

    def apply(self, state: State) -> State:
        return state.with_board(state.play.board.but(spots={one.zone: one.spot for one in self.zones}))


class TokensMoved(Event, type="board.tokens_moved"):
    characters: tuple[CharacterId, ...]
    zone: Id | None

    def apply(self, state: State) -> State:
        return state.with_board(state.play.board.with_placed(self.characters, self.zone))


class BackgroundSet(Event, type="board.background_set"):
    picture: Picture

    def apply(self, state: State) -> State:
        return state.with_board(state.play.board.but(background=self.picture))


class BoardCleared(Event, type="board.cleared"):
    def apply(self, state: State) -> State:
        return state.with_board(Board())


class Planned(Protocol):
    """A zone that is not on the board yet. It names its neighbours, since none of them has an id."""

    @property
    def name(self) -> str: ...

    @property
    def next_to(self) -> Sequence[str]: ...


class ZonePlan(Form):
    name: Name
    next_to: Annotated[tuple[Name, ...], Field(max_length=limits.ZONES)] = ()


def check_plan(plan: Sequence[Planned], board: Board | None = None) -> None:
    """Refuse zones that could not be added to this board, or to an empty one."""
    _worked_out(plan, board or Board())


def lay_out(game: Game, plan: Sequence[Planned], placed: Mapping[Id, str] | None = None) -> list[Id]:
    """Add zones, and put characters in them by the zones' names. Returns the id of each planned zone.

    A name that is on the board already means that zone, so `clear` comes first for a new board.
    """
    board = game.state.play.board
    names, pairs = _worked_out(plan, board)
    ids = {match_key(zone.name): zone.id for zone in reversed(board.zones)}
    if added := tuple(Zone(game.new_id(), name) for name in names):
        ids |= {match_key(zone.name): zone.id for zone in added}
        game.record(ZonesAdded(added))
    if pairs:
        game.record(ZonesJoined(tuple((ids[one], ids[other]) for one, other in pairs)))
    arriving: dict[Id, list[Id]] = {}
    for who, name in (placed or {}).items():
        if zone := ids.get(match_key(name)):
            arriving.setdefault(zone, []).append(who)
    for zone, characters in arriving.items():
        place(game, characters, zone)
    return [ids[match_key(one.name)] for one in plan]


def place(game: Game, characters: Iterable[Id], zone: Id | None) -> None:
    """Put characters in a zone, or take them off the board."""
    positions = game.state.play.board.positions
    if moving := tuple(who for who in dict.fromkeys(characters) if positions.get(who) != zone):
        game.record(TokensMoved(moving, zone))


def set_background(game: Game, picture: Id | None) -> None:
    if picture != game.state.play.board.background:
        game.record(BackgroundSet(picture))


def clear(game: Game) -> None:
    if game.state.play.board != Board():
        game.record(BoardCleared())


def find(game: Game, zone: Id) -> Zone:
    found = game.state.play.board.zone(zone)
    if found is None:
        raise Unknown("zone")
    return found


def require_room(board: Board, zones: int = 0, links: int = 0) -> None:
    if len(board.zones) + zones > limits.ZONES:
        raise AgainstRules("limit", f"A scene holds at most {limits.ZONES} zones.")
    if len(board.links) + links > limits.NEIGHBOURS:
        raise AgainstRules("limit", f"A scene holds at most {limits.NEIGHBOURS} pairs of neighbours.")


def _worked_out(plan: Sequence[Planned], board: Board) -> tuple[list[str], list[tuple[str, str]]]:
    """The names that are new, and the new pairs of neighbours, as `match_key` gives their names."""
    keys = {zone.id: match_key(zone.name) for zone in board.zones}
    known, names = set(keys.values()), []
    for zone in plan:
        if match_key(zone.name) not in known:
            known.add(match_key(zone.name))
            names.append(zone.name)
    joined, pairs = {frozenset((keys[one], keys[other])) for one, other in board.links}, []
    for zone in plan:
        for name in zone.next_to:
            pair = match_key(zone.name), match_key(name)
            if pair[1] not in known:
                raise AgainstRules(
                    "no_such_neighbour", f"{zone.name} is next to {name}, which is not a zone."
                )
            if pair[0] != pair[1] and frozenset(pair) not in joined:
                joined.add(frozenset(pair))
                pairs.append(pair)
    require_room(board, len(names), len(pairs))
    return names, pairs
