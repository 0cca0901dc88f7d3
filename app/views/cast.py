"""The characters: those in the conflict in their order, and the rest on the bench."""

from collections.abc import Iterable, Mapping, Sequence

from app.rules.state import Character, Conflict, Consequence, Effect, EncounterCheck, Exit, Visibility
from app.rules.values import Id, Value, match_key
from app.views.caches import cached
from app.views.part import Part, Piece
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer, colour, shared

_GONE = {Exit.HARMED: "Taken Out", Exit.CONCEDED: "Conceded"}
_ALL_FIT, _SCREENFUL = 16, 8  # up to 16 rows show whole; of more, 8 do
_MOST_FOUND = 50


class RowGauge(Piece):
    """Apart from the rest of its row, which changes with every Turn."""

    template = "table/_row_gauge.html"

    gauge: Part


class RowPoints(Piece):
    """Apart as well, since a pool changes in the row of everyone who shares it."""

    template = "table/_row_points.html"

    fate_points: int
    pooled: bool


class Row(Piece):
    template = "table/_row.html"

    name: str
    gauge: RowGauge
    points: RowPoints
    consequences: tuple[Consequence, ...]
    visibility: Visibility
    commands: bool
    party: str | None = None
    colour: int = 0
    turn: bool = False
    acted: bool = False
    standing: str | None = None
    can_enter: tuple[str, ...] = ()  # the Parties that the GM can bring it into
    portrait: Id | None = None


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
    shown = around_the_turn(known, conflict.turn) if audience.folds else known
    rows = tuple(_placed(_row(audience, who), conflict) for who in shown)
    effects = tuple(EffectView(e, e.character and state.name(e.character)) for e in conflict.effects)
    encounter = conflict.encounter if audience.gm else None
    return Order(rows, effects, encounter, audience.commands, state.table.ruleset, len(known) - len(shown))


@shared
def bench(audience: Audience) -> Bench:
    state, conflict = audience.state, audience.state.running
    members, left = (conflict.members, conflict.left) if conflict else (None, None)
    benched = _benched(state.play.characters, members, left, audience.gm, audience.folds)
    parties = conflict.parties if conflict and audience.commands else ()

    def group(id: str, title: str, members: Iterable[Id]) -> Group:
        return Group(id, title, tuple(_in_reserve(_row(audience, who), parties) for who in members))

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


def _row(audience: Audience, who: Id) -> Row:
    state = audience.state
    character, account = state.play.characters[who], audience.ruleset.account(state, who)
    gauge = views_of(state).gauge(audience, character)
    points, portrait = state.play.points.get(account, 0), state.play.portraits.get(who)
    return _plain_row(character, gauge, points, account != who, audience.commands, portrait)


@cached
def _plain_row(
    character: Character, gauge: Part, points: int, pooled: bool, commands: bool, portrait: Id | None
) -> Row:
    standing = "Free to claim" if character.claimable else None
    return Row(
        character.id,
        character.name,
        RowGauge(character.id, gauge),
        RowPoints(character.id, points, pooled),
        character.consequences,
        character.visibility,
        commands,
        standing=standing,
        portrait=portrait,
    )


def _placed(row: Row, conflict: Conflict) -> Row:
    who, party = row.id, conflict.members[row.id]
    gone = who in conflict.left
    standing = _GONE[conflict.left[who]] if gone else "Owes a Turn" if who in conflict.owing else None
    turn, acted = who == conflict.turn and not gone, who in conflict.acted or gone
    return _in_order(row, party, colour(conflict, party), turn, acted, standing)


@cached
def _in_order(row: Row, party: str, colour: int, turn: bool, acted: bool, standing: str | None) -> Row:
    return row.but(party=party, colour=colour, turn=turn, acted=acted, standing=standing)


@cached
def _in_reserve(row: Row, parties: tuple[str, ...]) -> Row:
    return row.but(can_enter=parties)
