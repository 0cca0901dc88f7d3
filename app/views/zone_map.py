"""The board as a page draws it: zones on a grid, lines between neighbours, and a token for each character."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from app.rules.core.scenery import Scene
from app.rules.core.zone_layout import arranged
from app.rules.core.zones import Board, Link, Spot, Zone
from app.rules.state import Character, Conflict
from app.rules.values import Id, Value
from app.views.caches import cached
from app.views.document_types import ZoneView
from app.views.part import Part, Piece
from app.views.rulesets import views_of
from app.views.viewer import Audience, beaten, colour, shared
from app.views.words import listed

MOST_TOKENS = 12  # in a zone or off the board, before the rest are folded away
_OFF_BOARD = "off-board"


class Token(Piece):
    template = "board/_token.html"

    name: str
    portrait: Id | None
    seat: Id | None  # whose player may move it
    hidden: bool
    party: str | None
    colour: int
    turn: bool
    beaten: bool
    count: int | None  # of a mob
    live: bool
    field: int  # its number in the board's form


class Area(Piece):
    template = "board/_zone.html"

    name: str
    next_to: str
    tokens: tuple[Token, ...]
    more: tuple[Token, ...] | None  # None while they are folded away
    contents: Part | None  # what the ruleset keeps in it
    commands: bool
    live: bool


class OffBoard(Piece):
    template = "board/_off_board.html"

    tokens: tuple[Token, ...]
    more: tuple[Token, ...] | None
    has_zones: bool


class Empty(Piece):
    """A cell of the grid with no zone in it."""

    template = "board/_empty.html"


class Grid(Value):
    columns: int
    rows: int
    cells: tuple[Zone | None, ...]  # in reading order
    lines: str  # an SVG path, in which a cell is 2 wide and 2 high
    next_to: tuple[str, ...]  # for each cell


class ZoneMap(Part):
    template = "board/_map.html"

    cells: tuple[Area | Empty, ...] = ()
    off_board: OffBoard | None = None
    columns: int = 0
    rows: int = 0
    lines: str = ""
    background: Id | None = None
    live: bool = False


class _Sources(NamedTuple):
    """All that the board is drawn from. `_drawn` takes them singly, since each is known by its identity."""

    board: Board
    everyone: Mapping[Id, Character]
    portraits: Mapping[Id, Id]
    counts: Mapping[Id, int] | None
    scene: Scene | None
    running: Conflict | None
    just_ended: Conflict | None
    gm: bool
    live: bool
    folds: bool
    opened: str | None


@shared
def zone_map(audience: Audience) -> ZoneMap:
    state, play, views = audience.state, audience.state.play, views_of(audience.state)
    drawn = _drawn(
        *_Sources(
            play.board,
            play.characters,
            play.portraits,
            views.head_counts(state),
            play.scene,
            state.running,
            play.just_ended,
            audience.gm,
            audience.live,
            audience.folds,
            audience.opened,
        )
    )
    if not (play.board.zones and (contents := views.in_zones(audience))):
        return drawn
    filled = (one.but(contents=contents.get(one.id)) if isinstance(one, Area) else one for one in drawn.cells)
    return drawn.but(cells=tuple(filled))


@cached
def _drawn(*sources: Any) -> ZoneMap:
    """Without what the ruleset keeps in the zones. Most commands leave it as it was."""
    now = _Sources(*sources)
    board = now.board
    if not board.zones:
        faces = None if now.running or not now.scene else _off_board(now)
        return ZoneMap(off_board=faces, background=board.background, live=now.live)
    grid = _grid(board.zones, board.links, board.spots)
    standing = occupants(board.positions, now.everyone, now.gm)

    def area(zone: Zone, next_to: str) -> Area:
        tokens, more = _tokens(now, zone.id, standing.get(zone.id, ()))
        return Area(zone.id, zone.name, next_to, tokens, more, None, now.gm and now.live, now.live)

    cells = tuple(
        area(zone, grid.next_to[place]) if zone else Empty(str(place))
        for place, zone in enumerate(grid.cells)
    )
    return ZoneMap(cells, _off_board(now), grid.columns, grid.rows, grid.lines, board.background, now.live)


def keys(audience: Audience) -> list[ZoneView]:
    """The zones, for the API."""
    board, standing = audience.state.play.board, dict[Id, list[Id]]()
    for who, zone in board.positions.items():
        if audience.knows(who):
            standing.setdefault(zone, []).append(who)
    lying = spots(board.zones, board.links, board.spots)
    return [
        {
            "id": zone.id,
            "name": zone.name,
            "characters": standing.get(zone.id, []),
            "next_to": board.neighbours(zone.id),
            "column": lying[zone.id].column,
            "row": lying[zone.id].row,
        }
        for zone in board.zones
    ]


@cached
def spots(zones: Sequence[Zone], links: Sequence[Link], fixed: Mapping[Id, Spot]) -> Mapping[Id, Spot]:
    return arranged(zones, links, fixed)


@cached
def occupants(
    positions: Mapping[Id, Id], everyone: Mapping[Id, Character], gm: bool
) -> Mapping[Id, Sequence[Id]]:
    """By zone. The players' characters come first, so that a crowd never folds them away."""
    standing: dict[Id, list[Id]] = {}
    for who in sorted(positions, key=lambda who: not everyone[who].is_players):
        if not everyone[who].retired and (gm or not everyone[who].hidden):
            standing.setdefault(positions[who], []).append(who)
    return standing


@cached
def _grid(zones: Sequence[Zone], links: Sequence[Link], fixed: Mapping[Id, Spot]) -> Grid:
    lying, by_id = spots(zones, links, fixed), {zone.id: zone for zone in zones}
    columns = 1 + max(spot.column for spot in lying.values())
    rows = 1 + max(spot.row for spot in lying.values())
    at = {spot: by_id[zone] for zone, spot in lying.items()}
    cells = tuple(at.get(Spot(column, row)) for row in range(rows) for column in range(columns))

    def middle(zone: Id) -> str:
        return f"{2 * lying[zone].column + 1} {2 * lying[zone].row + 1}"

    def next_to(zone: Zone) -> str:
        near = (other if one == zone.id else one for one, other in links if zone.id in (one, other))
        return listed(by_id[one].name for one in near)

    lines = "".join(f"M{middle(one)}L{middle(other)}" for one, other in links)
    return Grid(columns, rows, cells, lines, tuple(next_to(zone) if zone else "" for zone in cells))


def _off_board(now: _Sources) -> OffBoard | None:
    """Whoever is in the conflict or the scene, and in no zone. The GM can unfold everyone else."""
    cast = now.running.members if now.running else now.scene.cast if now.scene else None
    left = now.running.left if now.running else None
    here, others = _unplaced(now.board.positions, now.everyone, cast, left, now.gm)
    if not (now.gm and now.live and now.board.zones):
        others = ()
    elif cast is None:  # with no scene to say who is in it, anyone may be
        here, others = (*here, *others), ()
    tokens, more = _tokens(now, _OFF_BOARD, here, others)
    return OffBoard(_OFF_BOARD, tokens, more, bool(now.board.zones)) if tokens or more != () else None


@cached
def _unplaced(
    positions: Mapping[Id, Id],
    everyone: Mapping[Id, Character],
    cast: Iterable[Id] | None,
    left: Mapping[Id, object] | None,
    gm: bool,
) -> tuple[tuple[Id, ...], tuple[Id, ...]]:
    """Those who are here, and the others. Between conflicts, the players' characters always are."""
    present = set(cast or ()).difference(left or ())
    known = (one for one in everyone.values() if not one.retired and (gm or not one.hidden))
    unplaced = sorted((one for one in known if one.id not in positions), key=lambda one: not one.is_players)
    is_here = {one.id: one.id in present or (left is None and one.is_players) for one in unplaced}
    return tuple(who for who in is_here if is_here[who]), tuple(who for who in is_here if not is_here[who])


def _tokens(
    now: _Sources, piece: str, here: Sequence[Id], others: Sequence[Id] = ()
) -> tuple[tuple[Token, ...], tuple[Token, ...] | None]:
    """The first few who are here, and all the rest: None if there are any, but they are folded away."""
    first, rest = tuple(_token(now, who) for who in here[:MOST_TOKENS]), (*here[MOST_TOKENS:], *others)
    if rest and now.folds and piece != now.opened:
        return first, None
    return first, tuple(_token(now, who) for who in rest)


def _token(now: _Sources, who: Id) -> Token:
    character, conflict = now.everyone[who], now.running
    party = conflict.members.get(who) if conflict else None
    return Token(
        id=who,
        name=character.name,
        portrait=now.portraits.get(who),
        seat=character.seat,
        hidden=character.hidden,
        party=party,
        colour=colour(conflict, party) or (1 if character.is_players else 0),
        turn=conflict is not None and conflict.turn == who and conflict.has(who),
        beaten=beaten(conflict or now.just_ended, who),
        count=now.counts.get(who) if now.counts else None,
        live=now.live,
        field=crc32(who.encode()),
    )
