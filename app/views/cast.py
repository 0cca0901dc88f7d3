"""The characters: those in the conflict in their order, and the rest on the bench."""

from collections.abc import Iterable

from app.rules.state import Character, Consequence, Effect, EncounterCheck, Exit, Visibility
from app.rules.values import Id, Value
from app.views.part import Part, Piece
from app.views.rulesets import views_of
from app.views.viewer import Audience, shared

_GONE = {Exit.HARMED: "Taken Out", Exit.CONCEDED: "Conceded"}


class Row(Piece):
    template = "table/_row.html"

    name: str
    gauge: Part
    fate_points: int
    consequences: tuple[Consequence, ...]
    visibility: Visibility
    commands: bool
    pooled: bool  # its fate points are a pool that it shares
    party: str | None = None
    colour: int = 0
    turn: bool = False
    acted: bool = False
    standing: str | None = None
    can_enter: tuple[str, ...] = ()  # the Parties that the GM can bring it into


class Group(Value):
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
    ruleset: str = "pilgrims"


class Bench(Part):
    template = "table/_bench.html"

    groups: tuple[Group, ...]
    retired: tuple[tuple[Id, str], ...]
    in_conflict: bool
    commands: bool


@shared
def order(audience: Audience) -> Order:
    state = audience.state
    conflict = state.running
    if conflict is None:
        return Order((), (), None, audience.commands, state.table.ruleset)
    rows = []
    for who in filter(
        audience.knows, dict.fromkeys([*conflict.order, *conflict.present, *conflict.taken_out])
    ):
        party = conflict.members[who]
        rows.append(
            _row(audience, state.play.characters[who]).but(
                party=party,
                colour=audience.colour(party),
                turn=who == conflict.turn and who not in conflict.left,
                acted=who in conflict.acted or who in conflict.left,
                standing=_GONE[conflict.left[who]] if who in conflict.left else _pending(audience, who),
            )
        )
    effects = tuple(EffectView(e, e.character and state.name(e.character)) for e in conflict.effects)
    encounter = conflict.encounter if audience.gm else None
    return Order(tuple(rows), effects, encounter, audience.commands, state.table.ruleset)


@shared
def bench(audience: Audience) -> Bench:
    state = audience.state
    conflict = state.running
    engaged = {*conflict.present, *conflict.taken_out} if conflict else set()
    known = [
        one for one in state.play.characters.values() if one.id not in engaged and audience.knows(one.id)
    ]
    parties = conflict.parties if conflict and audience.commands else ()

    def group(title: str, members: Iterable[Character]) -> Group:
        return Group(
            title, tuple(_row(audience, one).but(can_enter=parties) for one in members if not one.retired)
        )

    if conflict:
        groups = [group("Reserves" if audience.gm else "Not in this conflict", known)]
    else:
        groups = [
            group("Players' characters", (one for one in known if one.is_players)),
            group("The GM's characters", (one for one in known if not one.is_players)),
        ]
    retired = tuple((one.id, one.name) for one in known if one.retired)
    return Bench(tuple(one for one in groups if one.rows), retired, conflict is not None, audience.commands)


def _row(audience: Audience, character: Character) -> Row:
    return Row(
        character.id,
        character.name,
        views_of(audience.state).gauge(audience, character),
        audience.points(character.id),
        character.consequences,
        character.visibility,
        audience.commands,
        pooled=audience.ruleset.account(audience.state, character.id) != character.id,
        standing="Free to claim" if character.claimable else None,
    )


def _pending(audience: Audience, character: Id) -> str | None:
    return "Owes a Turn" if character in audience.state.conflict.owing else None
