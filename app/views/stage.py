"""The middle of the page: the Turn, Roll or concession in hand, and what this seat can do about it."""

from collections.abc import Iterator
from typing import Any

from app.rules.state import Role
from app.rules.values import Id
from app.views import awaited_players, concession, forecast, gm
from app.views.calls import card as call_card
from app.views.calls import prompts as call_prompts
from app.views.part import Part, Piece
from app.views.rulesets import views_of
from app.views.viewer import MOST_OWN, Audience, Viewer, shared
from app.views.words import listed


class Outcome(Piece):
    template = "table/_outcome.html"

    objective: str
    winner: str | None
    colour: int
    when: str
    taken_out: str


class Lull(Piece):
    """Nothing is on the stage."""

    template = "table/_lull.html"

    turn: str | None


class Board(Part):
    template = "table/_board.html"

    parts: tuple[Part, ...]


class Controls(Part):
    template = "table/_controls.html"

    prompts: tuple[Part, ...]


class ActingFor(Part):
    template = "gm/_acting_for.html"

    id: Id
    name: str
    prompts: tuple[Part, ...]


@shared
def board(audience: Audience) -> Board:
    state = audience.state
    if state.play.concession:
        return Board((concession.board(audience, state.play.concession),))
    conflict, parts = state.play.conflict, list[Part]()
    if conflict and state.play.just_ended and not audience.ruleset.rolling(state):
        when = views_of(state).during(conflict.round)
        fallen = listed(state.name(who) for who in conflict.taken_out if audience.knows(who))
        parts.append(
            Outcome(
                "outcome", conflict.objective, conflict.winner, audience.colour(conflict.winner), when, fallen
            )
        )
    if roll := views_of(state).board(_this_session(audience)):
        parts.append(roll)
    parts += call_card.cards(audience)
    if not parts and not audience.commands:
        parts.append(Lull("lull", state.name(conflict.turn) if conflict and conflict.turn else None))
    return Board(tuple(parts))


def _this_session(audience: Audience) -> Audience:
    """Without a last roll that an earlier game session or scene left behind, or that a call has followed."""
    state = audience.state
    earlier = (state.play.earlier_roll, *(call.earlier_roll for call in state.play.calls.values()))
    if state.open_rolls or not state.last_roll or state.last_roll.id not in earlier:
        return audience
    return audience.seeing(state.with_own(last_roll=None))


def controls(viewer: Viewer) -> Controls:
    if viewer.seat.role is Role.SPECTATOR or not viewer.audience.live:
        return Controls(())
    return Controls(tuple(_prompts(viewer)))


def acting_for(viewer: Viewer, character: Id) -> ActingFor:
    """A character's own buttons: for the GM, or a player who has more characters than the page shows."""
    if character not in viewer.characters:
        viewer.require_gm()
    name = viewer.character(character).name
    prompts = (
        *call_prompts.prompts(viewer, [character], tucked=False),
        *_character_prompts(viewer, [character]),
    )
    return ActingFor(character, name, tuple(map(_told_apart, prompts)))


def _told_apart(part: Part) -> Part:
    """With other ids, since the GM's own controls may hold the same prompts."""
    inner: dict[str, Any] = {
        name: _told_apart(one) for name, one in vars(part).items() if isinstance(one, Piece)
    }
    return part.but(**inner).but(id=f"for-{part.id}") if isinstance(part, Piece) else part


def _prompts(viewer: Viewer) -> Iterator[Part]:
    state = viewer.state
    # Between conflicts the GM's whole cast could roll, so the GM picks one to act for.
    characters = viewer.characters
    if not state.running and (viewer.seat.is_gm or viewer.audience.folds):
        first = () if viewer.seat.is_gm else characters[:MOST_OWN]
        characters = [*first, *(who for who in viewer.audience.ruleset.rolling(state) if who in characters)]
    characters = list(dict.fromkeys([*characters, *_awaited(viewer)]))
    if state.table.deadlines and viewer.seat.is_gm:
        yield from awaited_players.overdue(viewer)
    if state.play.concession:
        yield from concession.seat_prompts(viewer, state.play.concession)
    if state.play.calls:
        yield from call_prompts.prompts(viewer, list(dict.fromkeys([*characters, *viewer.characters])))
    yield from _character_prompts(viewer, characters)
    players = list(awaited_players.players(viewer)) if viewer.seat.is_gm else []
    yield from (one for one in players if isinstance(one, awaited_players.Missing))
    if viewer.seat.is_gm and not state.play.concession:
        yield from views_of(state).gm_prompts(viewer)
        if conceders := concession.conceders(viewer):
            yield concession.GmOffer("gm-offer", conceders[0])
        if not state.running and not viewer.audience.ruleset.rolling(state):
            views = views_of(state)
            yield gm.interlude(viewer).but(
                ways_to_play=views.ways_to_play, asides=views.between_scenes, edition=views.edition(state)
            )
        elif views_of(state).calls:
            yield call_prompts.CallButton("call-a-roll")
    yield from forecast.buttons(viewer)
    # A sheet is long, so it comes after the buttons.
    yield from (one for one in players if not isinstance(one, awaited_players.Missing))


def _awaited(viewer: Viewer) -> Iterator[Id]:
    """This seat's characters that play is waiting on, whether or not they are in the conflict."""
    seat, seats = viewer.seat, viewer.state.table.seats
    for wait in viewer.audience.waits:
        if wait.character and (wait.seat == seat.id or (seat.is_gm and seats[wait.seat].is_gm)):
            yield wait.character


def _character_prompts(viewer: Viewer, characters: list[Id]) -> Iterator[Part]:
    if negotiation := viewer.state.play.concession:
        yield from concession.prompts(viewer, negotiation, characters)
    else:
        yield from views_of(viewer.state).prompts(viewer, characters)
