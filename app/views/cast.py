"""The characters: those in the conflict in their order, and the rest on the bench."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from app.rules.state import Character, Conflict, Consequence, Effect, EncounterCheck, Exit
from app.rules.values import Id, Value, match_key
from app.views.caches import cached
from app.views.part import Part, Piece
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer, colour, shared

_GONE = {Exit.HARMED: "Taken Out", Exit.CONCEDED: "Conceded"}
_ALL_FIT, _SCREENFUL = 16, 8  # up to 16 rows show whole; of more, 8 do
_MOST_FOUND = 50


class RowHead(Piece):
    template = "table/_row_head.html"

    name: str
    portrait: Id | None
    hidden: bool
    standing: str | None
    party: str | None


class RowGauge(Piece):
    template = "table/_row_gauge.html"

    gauge: Part


class RowPoints(Piece):
    """A pool changes in the row of everyone who shares it."""

    template = "table/_row_points.html"

    fate_points: int
    pooled: bool


class RowLevels(Piece):
    template = "table/_row_levels.html"

    name: str
    gauge: RowGauge
    points: RowPoints
    commands: bool


class Row(Piece):
    """It changes with every Turn, so most of it is in pieces that do not."""

    template = "table/_row.html"

    name: str
    head: RowHead
    levels: RowLevels
    consequences: tuple[Consequence, ...]
    colour: int
    turn: bool
    acted: bool
    can_enter: tuple[str, ...]  # the Parties that the GM can bring it into


class _Place(NamedTuple):
    """Where a character stands in the conflict. On the bench, nowhere."""

    party: str | None = None
    colour: int = 0
    turn: bool = False
    acted: bool = False
    standing: str | None = None
    can_enter: tuple[str, ...] = ()


class Group(Piece):
    template = "table/_group.html"

    title: str
    rows: tuple[Row, ...]


class EffectView(Value):
    effect: Effect
    on: str | None


class Order(Part):
    template = "table/_order.html"

    rows: tuple[Row, ...]
    effects: tuple[EffectView, ...]
    encounter: EncounterCheck | None
    commands: bool
    ruleset: str
    unlisted: int = 0  # how many more there are than `rows`


class Bench(Part):
    template = "table/_bench.html"

    groups: tuple[Group, ...]
    retired: tuple[tuple[Id, str], ...]
    in_conflict: bool
    commands: bool
    ruleset: str
    unlisted: int = 0


class Found(Part):
    """Characters by name, for a cast that is too large for the page."""

    template = "table/_found.html"

    query: str
    characters: tuple[tuple[Character, str], ...]  # each with where they stand
    unlisted: int


def around_the_turn(order: Sequence[Id], turn: Id | None) -> Sequence[Id]:
    """Of a long order, a screenful that begins just before the Turn."""
    if len(order) <= _ALL_FIT:
        return order
    start = min(max(0, order.index(turn) - 1), len(order) - _SCREENFUL) if turn in order else 0
    return order[start : start + _SCREENFUL]


@shared
def order(audience: Audience) -> Order:
    state, conflict = audience.state, audience.state.running
    if conflict is None:
        return Order((), (), None, audience.commands, state.table.ruleset)
    known = _engaged(conflict.order, conflict.members, conflict.left, state.play.characters, audience.gm)
    rows = _rows(audience, _places(conflict, known, audience.folds))
    effects = tuple(EffectView(e, e.character and state.name(e.character)) for e in conflict.effects)
    encounter = conflict.encounter if audience.gm else None
    return Order(rows, effects, encounter, audience.commands, state.table.ruleset, len(known) - len(rows))


@shared
def bench(audience: Audience) -> Bench:
    state, conflict = audience.state, audience.state.running
    members, left = (conflict.members, conflict.left) if conflict else (None, None)
    benched = _benched(state.play.characters, members, left, audience.gm, audience.folds)
    place = _Place(can_enter=conflict.parties if conflict and audience.commands else ())

    def group(id: str, title: str, members: Iterable[Id]) -> Group:
        return Group(id, title, _rows(audience, dict.fromkeys(members, place)))

    if conflict:
        groups = [group("reserves", "Reserves" if audience.gm else "Not in this conflict", benched.shown)]
    else:
        theirs = [who for who in benched.shown if state.play.characters[who].is_players]
        groups = [
            group("players-characters", "Players' characters", theirs),
            group(
                "gms-characters", "The GM's characters", (who for who in benched.shown if who not in theirs)
            ),
        ]
    filled = tuple(one for one in groups if one.rows)
    return Bench(
        filled,
        benched.retired,
        conflict is not None,
        audience.commands,
        state.table.ruleset,
        benched.unlisted,
    )


def find(viewer: Viewer, query: str) -> Found:
    """Those in the conflict come first, in their order."""
    state, wanted = viewer.state, match_key(query.strip())
    everyone, conflict = state.play.characters, state.running
    ranked = map(everyone.__getitem__, dict.fromkeys([*(conflict.order if conflict else ()), *everyone]))
    found = [one for one in ranked if one.known_to(viewer.seat) and wanted in match_key(one.name)]

    def standing(one: Character) -> str:
        if conflict and conflict.has(one.id):
            return conflict.members[one.id]
        return "retired" if one.retired else "hidden" if one.hidden else "free to claim" * one.claimable

    shown = tuple((one, standing(one)) for one in found[:_MOST_FOUND])
    return Found(query, shown, len(found) - len(shown))


class _Benched(Value):
    shown: tuple[Id, ...]
    retired: tuple[tuple[Id, str], ...]
    unlisted: int


@cached
def _engaged(
    order: Sequence[Id],
    members: Mapping[Id, str],
    left: Mapping[Id, Exit],
    everyone: Mapping[Id, Character],
    gm: bool,
) -> tuple[Id, ...]:
    present, fallen = (who for who in members if who not in left), (who for who in left if left[who] in _GONE)
    return tuple(who for who in dict.fromkeys([*order, *present, *fallen]) if gm or not everyone[who].hidden)


@cached
def _benched(
    everyone: Mapping[Id, Character],
    members: Mapping[Id, str] | None,
    left: Mapping[Id, Exit] | None,
    gm: bool,
    folds: bool,
) -> _Benched:
    """Of a long bench, the players' characters and then the newest."""
    engaged = {who for who in members or () if not left or left.get(who) is not Exit.REMOVED}
    known = [one for one in everyone.values() if one.id not in engaged and (gm or not one.hidden)]
    active, retired = [one for one in known if not one.retired], [one for one in known if one.retired]
    if folds and len(active) > _ALL_FIT:
        theirs = [one for one in active if one.is_players][: _SCREENFUL - 3]
        active = theirs + [one for one in active if not one.is_players][len(theirs) - _SCREENFUL :]
    if folds:
        retired = retired[-_ALL_FIT:]
    names = tuple((one.id, one.name) for one in retired)
    return _Benched(tuple(one.id for one in active), names, len(known) - len(active) - len(retired))


@cached
def _places(conflict: Conflict, known: Sequence[Id], folds: bool) -> Mapping[Id, _Place]:
    def place(who: Id) -> _Place:
        party, gone = conflict.members[who], who in conflict.left
        standing = _GONE[conflict.left[who]] if gone else "Owes a Turn" if who in conflict.owing else None
        turn, acted = who == conflict.turn and not gone, who in conflict.acted or gone
        return _Place(party, colour(conflict, party), turn, acted, standing)

    return {who: place(who) for who in (around_the_turn(known, conflict.turn) if folds else known)}


def _rows(audience: Audience, places: Mapping[Id, _Place]) -> tuple[Row, ...]:
    state, play, views, rows = audience.state, audience.state.play, views_of(audience.state), []
    for who, place in places.items():
        character, account = play.characters[who], audience.ruleset.account(state, who)
        gauge, points = views.gauge(audience, character), play.points.get(account, 0)
        rows.append(
            _row(character, gauge, points, account != who, audience.commands, play.portraits.get(who), *place)
        )
    return tuple(rows)


@cached
def _row(
    character: Character,
    gauge: Part,
    points: int,
    pooled: bool,
    commands: bool,
    portrait: Id | None,
    *placed: Any,
) -> Row:
    """It takes a `_Place`'s fields singly, since each is known by its identity."""
    who, name, place = character.id, character.name, _Place(*placed)
    standing = "Free to claim" if character.claimable and not place.party else place.standing
    return Row(
        who,
        name,
        RowHead(who, name, portrait, character.hidden, standing, place.party),
        RowLevels(who, name, RowGauge(who, gauge), RowPoints(who, points, pooled), commands),
        character.consequences,
        place.colour,
        place.turn,
        place.acted,
        place.can_enter,
    )
