"""One character at a time: a player's own, anyone's card, and the editor."""

from collections.abc import Mapping

from app.rules.refusal import Forbidden
from app.rules.state import Character, Consequence, Role, Visibility
from app.rules.values import Id, Value
from app.views.concession import offer_move
from app.views.part import Choice, Move, Named, Part
from app.views.rulesets import views_of
from app.views.viewer import Viewer


class Sheet(Part):
    template = "characters/_sheet.html"

    id: Id
    name: str
    player: str
    fate_points: int
    consequences: tuple[Consequence, ...]
    notes: str
    gm_notes: str
    body: Part
    editable: bool
    commands: bool


class Vitals(Value):
    id: Id
    name: str
    gauge: Part
    fate_points: int
    offer: Move | None


class Mine(Part):
    """What a player keeps an eye on while others act."""

    template = "table/_mine.html"

    seat: Id
    away: bool
    vitals: tuple[Vitals, ...]
    claims: tuple[Choice, ...]
    needs_character: bool
    ask_to_play: str | None = None  # for a spectator: the GM, who can make them a player


class MySheets(Part):
    template = "table/_my_sheets.html"

    sheets: tuple[Sheet, ...]
    can_create: bool
    give_back: tuple[Choice, ...] = ()  # one for each sheet


class Card(Part):
    """A character's sheet with all that this seat can do to it."""

    template = "characters/_card.html"

    sheet: Sheet
    offer: Move | None
    choices: tuple[Choice, ...]
    severities: tuple[str, ...]
    can_enter: bool


class Editor(Value):
    ruleset: str
    id: Id | None
    fields: Mapping[str, object]  # as `character.update` takes them
    gm: bool
    players: tuple[Named, ...]
    settings: Mapping[str, bool | str]


def sheet(viewer: Viewer, character: Character) -> Sheet:
    state = viewer.state
    return Sheet(
        character.id,
        character.name,
        "nobody yet" if character.claimable else state.owner(character.id).name,
        viewer.audience.points(character.id),
        character.consequences,
        character.notes if viewer.reads(character) else "",
        character.gm_notes if viewer.seat.is_gm else "",
        views_of(state).sheet(viewer, character),
        editable=viewer.plays(character) and viewer.audience.live,
        commands=viewer.audience.commands,
    )


def mine(viewer: Viewer) -> Mine:
    state, seat, audience = viewer.state, viewer.seat, viewer.audience
    own, views = _own(viewer), views_of(state)
    vitals = tuple(
        Vitals(
            one.id, one.name, views.gauge(audience, one), audience.points(one.id), offer_move(viewer, one.id)
        )
        for one in own
    )
    needs_character = seat.role is Role.PLAYER and not own
    claims = tuple(
        Choice(f"Play {one.name}", viewer.may("character.claim", character=one.id), style="primary")
        for one in (state.play.characters.values() if needs_character else ())
        if one.claimable and not one.retired and not one.hidden
    )
    watching = seat.role is Role.SPECTATOR
    seated = audience.live and seat.id in state.table.seats  # not a replay, nor the view for a stream
    ask_to_play = state.gm.name if watching and seated else None
    return Mine(seat.id, seat.away and not watching, vitals, claims, needs_character, ask_to_play)


def my_sheets(viewer: Viewer) -> MySheets:
    own = _own(viewer)
    return MySheets(
        tuple(sheet(viewer, one) for one in own),
        viewer.seat.role is Role.PLAYER,
        tuple(_give_back(viewer, one) for one in own),
    )


def card(viewer: Viewer, character_id: Id) -> Card:
    character, state = viewer.character(character_id), viewer.state
    conflict = state.running
    choices = []

    def offer(label: str, command: str, note: str = "", **fields: object) -> None:
        choices.append(Choice(label, viewer.may(command, None, character=character.id, **fields), note))

    if viewer.seat.is_gm:
        entering = ", into the conflict" if conflict and conflict.has(character.id) else ""
        offer("Make two", "character.copy", f"adds a copy{entering}", as_group=True)
        offer("Make three", "character.copy", f"adds two copies{entering}", count=2, as_group=True)
        if conflict and conflict.has(character.id):
            offer("Remove from the conflict", "conflict.remove")
        for party in conflict.parties if conflict and not conflict.has(character.id) else ():
            offer(f"Bring in for {party}", "conflict.add", party=party)
        if character.hidden:
            offer("Reveal", "character.update", "the table sees the name", visibility=Visibility.VEILED)
    elif character.claimable and viewer.seat.role is Role.PLAYER:
        offer(f"Play {character.name}", "character.claim")
    elif viewer.plays(character) and not character.retired:
        choices.append(_give_back(viewer, character))
    if viewer.plays(character) and not (conflict and conflict.has(character.id)):
        label = "Bring back" if character.retired else "Retire"
        offer(label, "character.update", "the history is kept", retired=not character.retired)
    return Card(
        sheet(viewer, character),
        offer_move(viewer, character.id) if viewer.plays(character) else None,
        tuple(choices),
        tuple(viewer.audience.ruleset.severities(state, character.id)) if viewer.seat.is_gm else (),
        can_enter=bool(viewer.seat.is_gm and conflict and not conflict.has(character.id)),
    )


def editor(viewer: Viewer, character_id: Id | None) -> Editor:
    state, gm = viewer.state, viewer.seat.is_gm
    fields = views_of(state).editor_fields(viewer, None)
    if character_id:
        character = viewer.character(character_id)
        if not viewer.plays(character):
            raise Forbidden("not_yours", f"{character.name} is not your character.")
        fields = {
            "name": character.name,
            "notes": character.notes,
            **views_of(state).editor_fields(viewer, character),
        }
        if gm:
            owner = state.owner(character.id)
            fields["player"] = "claimable" if character.claimable else "gm" if owner.is_gm else owner.id
            fields |= {"visibility": character.visibility, "gm_notes": character.gm_notes}
    players = tuple(
        Named(seat.id, seat.name) for seat in state.table.seats.values() if seat.role is Role.PLAYER
    )
    return Editor(state.table.ruleset, character_id, fields, gm, players, state.table.settings)


def _give_back(viewer: Viewer, character: Character) -> Choice:
    move = viewer.may("character.release", character=character.id)
    return Choice(f"Give {character.name} back", move, "for any player to claim")


def _own(viewer: Viewer) -> list[Character]:
    if viewer.seat.role is not Role.PLAYER:
        return []
    return [
        one for one in viewer.state.play.characters.values() if one.seat == viewer.seat.id and not one.retired
    ]
