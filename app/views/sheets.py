"""One character at a time: a player's own, anyone's card, and the editor."""

from collections.abc import Mapping, Sequence

from app.rules.core import library
from app.rules.core.characters import ClaimCharacter, ReleaseCharacter, UpdateCharacter
from app.rules.core.conflict import AddToConflict, RemoveFromConflict
from app.rules.core.copying import CopyCharacter, stem_of
from app.rules.engine.command import Command
from app.rules.refusal import Forbidden
from app.rules.state import Character, Consequence, Role, Seat, Visibility
from app.rules.values import Id, Value
from app.views import orders
from app.views.advice import Advice
from app.views.caches import cached
from app.views.concession import offer_move
from app.views.part import Choice, Move, Named, Part, Piece
from app.views.rulesets import views_of
from app.views.viewer import MOST_CHOICES, MOST_OWN, Audience, Viewer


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
    portrait: Id | None = None
    colour: int = 0
    advice: Advice | None = None
    live: bool = False  # its links can be followed
    grows: bool = False
    outlooks: tuple[Part, ...] = ()  # one for each consequence, if the ruleset has them
    orders: str | None = None  # in a line, for those who can set them


class Vitals(Piece):
    template = "table/_vitals.html"

    name: str
    gauge: Part
    fate_points: int
    offer: Move | None
    taken_out: bool
    portrait: Id | None = None
    colour: int = 0


class Mine(Part):
    """What a player keeps an eye on while others act."""

    template = "table/_mine.html"

    seat: Id
    away: bool
    vitals: tuple[Vitals, ...]
    claims: tuple[Choice, ...]
    needs_character: bool
    ask_to_play: str | None = None  # for a spectator: the GM, who can make them a player
    unlisted: int = 0  # how many more could be claimed


class MySheet(Piece):
    template = "table/_my_sheet.html"

    sheet: Sheet
    give_back: Choice


class MySheets(Part):
    template = "table/_my_sheets.html"

    sheets: tuple[MySheet, ...]
    can_create: bool
    unlisted: int = 0


class Card(Part):
    """A character's sheet with all that this seat can do to it."""

    template = "characters/_card.html"

    sheet: Sheet
    offer: Move | None
    choices: tuple[Choice, ...]
    severities: tuple[str, ...]
    can_enter: bool
    can_act: bool = False  # their moves are not on this seat's page, and can be fetched
    replaces: str | None = None  # the template that keeping it as one would replace


class Editor(Value):
    ruleset: str
    id: Id | None
    fields: Mapping[str, object]  # as `character.update` takes them
    gm: bool
    players: tuple[Named, ...]
    settings: Mapping[str, bool | str]


def sheet(viewer: Viewer, character: Character) -> Sheet:
    state = viewer.state
    remarks = views_of(state).advice(state, character) if viewer.plays(character) else ()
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
        portrait=state.play.portraits.get(character.id),
        colour=_colour(viewer, character.id),
        advice=Advice(remarks) if remarks else None,
        live=viewer.audience.live,
        outlooks=views_of(state).outlooks(viewer, character),
        grows=bool(views_of(state).growth_events) and character.is_players,
        orders=orders.line(viewer, views_of(state).orders, character),
    )


def printed(viewer: Viewer, character_id: Id) -> Sheet:
    """Whole, and never with the GM's notes, since a printout gets handed round."""
    reader = Viewer(Audience(viewer.state, viewer.audience.gm, live=False), viewer.seat)
    character = reader.character(character_id)
    return sheet(reader, character).but(gm_notes="", body=views_of(reader.state).printed(reader, character))


def mine(viewer: Viewer) -> Mine:
    state, seat, audience = viewer.state, viewer.seat, viewer.audience
    own, views = _on_screen(viewer), views_of(state)
    vitals = tuple(
        Vitals(
            one.id,
            one.name,
            views.gauge(audience, one),
            audience.points(one.id),
            offer_move(viewer, one.id),
            audience.beaten(one.id) and state.running is not None,
            state.play.portraits.get(one.id),
            _colour(viewer, one.id),
        )
        for one in own
    )
    needs_character = seat.role is Role.PLAYER and not own
    free = _unclaimed(state.play.characters) if needs_character else ()
    offered = free[:MOST_CHOICES] if audience.folds else free
    claims = tuple(
        Choice(f"Play {one.name}", viewer.may(ClaimCharacter(character=one.id)), style="primary")
        for one in offered
    )
    watching = seat.role is Role.SPECTATOR
    seated = audience.live and seat.id in state.table.seats  # not a replay, nor the view for a stream
    ask_to_play = state.gm.name if watching and seated else None
    return Mine(
        seat.id,
        seat.away and not watching,
        vitals,
        claims,
        needs_character,
        ask_to_play,
        len(free) - len(offered),
    )


def my_sheets(viewer: Viewer) -> MySheets:
    shown = tuple(
        MySheet(f"sheet-{one.id}", sheet(viewer, one), _give_back(viewer, one)) for one in _on_screen(viewer)
    )
    return MySheets(
        shown,
        viewer.seat.role is Role.PLAYER,
        len(_own(viewer.seat, viewer.state.play.characters)) - len(shown),
    )


def card(viewer: Viewer, character_id: Id) -> Card:
    character, state = viewer.character(character_id), viewer.state
    conflict = state.running
    choices = []

    who = character.id

    def offer(label: str, command: Command, note: str = "") -> None:
        choices.append(Choice(label, viewer.may(command), note))

    if viewer.seat.is_gm:
        entering = ", into the conflict" if conflict and conflict.has(who) else ""
        offer("Make two", CopyCharacter(character=who, as_group=True), f"adds a copy{entering}")
        offer(
            "Make three", CopyCharacter(character=who, count=2, as_group=True), f"adds two copies{entering}"
        )
        if conflict and conflict.has(who):
            offer("Remove from the conflict", RemoveFromConflict(character=who))
        for party in conflict.parties if conflict and not conflict.has(who) else ():
            offer(f"Bring in for {party}", AddToConflict(character=who, party=party))
        if character.hidden:
            reveal = UpdateCharacter(type="character.update", character=who, visibility=Visibility.VEILED)
            offer("Reveal", reveal, "the table sees the name")
    elif character.claimable and viewer.seat.role is Role.PLAYER:
        offer(f"Play {character.name}", ClaimCharacter(character=who))
    elif viewer.plays(character) and not character.retired:
        choices.append(_give_back(viewer, character))
    if viewer.plays(character) and not (conflict and conflict.has(who)):
        retire = UpdateCharacter(type="character.update", character=who, retired=not character.retired)
        offer("Bring back" if character.retired else "Retire", retire, "the history is kept")
    records = viewer.seat.is_gm and viewer.audience.ruleset.has_consequences(state)
    kept = library.named(state, stem_of(character.name)) if viewer.seat.is_gm else None
    return Card(
        sheet(viewer, character),
        offer_move(viewer, character.id) if viewer.plays(character) else None,
        tuple(choices),
        tuple(viewer.audience.ruleset.severities(state, character.id)) if records else (),
        can_enter=bool(viewer.seat.is_gm and conflict and not conflict.has(character.id)),
        can_act=viewer.audience.commands or character.id in viewer.characters[MOST_OWN:],
        replaces=kept.name if kept else None,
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
            "portrait": state.play.portraits.get(character.id, ""),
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


def _colour(viewer: Viewer, character: Id) -> int:
    conflict = viewer.state.running
    return viewer.audience.colour(conflict.members.get(character)) if conflict else 0


def _give_back(viewer: Viewer, character: Character) -> Choice:
    move = viewer.may(ReleaseCharacter(character=character.id))
    return Choice(f"Give {character.name} back", move, "for any player to claim")


def _on_screen(viewer: Viewer) -> Sequence[Character]:
    """Of a player with many characters, a page shows a few: first those that are in play."""
    everyone = viewer.state.play.characters
    own = _own(viewer.seat, everyone)
    if not viewer.audience.folds or len(own) <= MOST_OWN:
        return own
    return [everyone[who] for who in viewer.characters[:MOST_OWN]] or own[:MOST_OWN]


@cached
def _own(seat: Seat, everyone: Mapping[Id, Character]) -> tuple[Character, ...]:
    if seat.role is not Role.PLAYER:
        return ()
    return tuple(one for one in everyone.values() if one.seat == seat.id and not one.retired)


@cached
def _unclaimed(everyone: Mapping[Id, Character]) -> tuple[Character, ...]:
    return tuple(one for one in everyone.values() if one.claimable and not one.retired and not one.hidden)
