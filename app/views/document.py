"""A seat's view as the API gives it. What the seat may not see is left out."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from pydantic_core import to_jsonable_python

from app.rules.core import vote
from app.rules.core.anonymity import is_anonymous
from app.rules.core.negotiation import Narrating, Tied, Voting
from app.rules.core.settings import DEADLINE
from app.rules.engine.waiting import Wait
from app.rules.state import Character, Conflict, Role, Setup
from app.views import concession, deadlines, forecast, library, orders, scenery_keys, sheets
from app.views.calls import keys as call_keys
from app.views.deeds import deed_name
from app.views.document_types import (
    CharacterView,
    ConcessionView,
    ConflictView,
    Document,
    MoveView,
    PreparedView,
    WaitView,
)
from app.views.gm import undo_button
from app.views.part import moves_in
from app.views.rulesets import views_of
from app.views.stage import board, controls
from app.views.viewer import Viewer

Json = dict[str, Any]
Keys = TypeVar("Keys", bound=Mapping[str, object])


def document(viewer: Viewer) -> Json:
    """`view`, in JSON's own types."""
    plain: Json = to_jsonable_python(view(viewer))
    return plain


def view(viewer: Viewer) -> Document:
    everyone = viewer.state.play.characters.values()
    return _view(viewer, [character(viewer, one) for one in everyone if one.known_to(viewer.seat)])


def look_the_same(viewer: Viewer, other: Viewer) -> bool:
    """Whether their views are equal. It stops at the first difference, as there may be many characters."""
    mine, theirs = (
        [one for one in each.state.play.characters.values() if one.known_to(each.seat)]
        for each in (viewer, other)
    )
    return (
        len(mine) == len(theirs)
        and _view(viewer, []) == _view(other, [])
        and all(character(viewer, a) == character(other, b) for a, b in zip(mine, theirs, strict=True))
    )


def _view(viewer: Viewer, characters: list[CharacterView]) -> Document:
    state, audience = viewer.state, viewer.audience
    table, play = state.table, state.play
    keys: Document = {
        "seq": state.seq,
        "step": state.step,
        "name": table.name,
        "ruleset": table.ruleset,
        "settings": {**table.settings, DEADLINE: table.deadlines.seconds}
        if table.deadlines
        else table.settings,
        "session": play.session,
        "paused": table.paused,
        "orders_held": table.orders_held,
        "seat": viewer.seat.id,
        "seats": [
            {"id": one.id, "name": one.name, "role": one.role, "away": one.away}
            for one in table.seats.values()
        ],
        "characters": characters,
        "conflict": _conflict(viewer, play.conflict) if play.conflict else None,
        "concession": _concession(viewer),
        "scene": scenery_keys.scene(viewer),
        "world": scenery_keys.world(viewer),
        "handout": play.handout,
        "forecast": forecast.keys(state, play.forecast.forecast) if play.forecast else None,
        "countdowns": scenery_keys.countdowns(viewer),
        "templates": [
            {"id": one.id, "name": one.name, "offered": one.offered} for one in library.known_to(viewer)
        ],
        "calls": call_keys.calls(viewer),
        "waiting": [_wait(viewer, wait) for wait in audience.waits],
        "moves": _moves(viewer),
    }
    if viewer.seat.is_gm:
        deed = play.last_deed
        keys["undo"] = {"seq": deed.seq, "text": deed_name(state, deed)} if deed else None
        keys["gm_notes"] = table.gm_notes
        if (general := orders.keys(viewer, None)) is not None:
            keys["gm_orders"] = general
        conflicts = {one.id: _prepared(viewer, one) for one in play.prepared.values()}
        keys["prepared"] = list(conflicts.values())
        keys["prepared_scenes"] = [
            scenery_keys.plan(one, conflicts.get(one.id)) for one in play.plans.values()
        ]
    own: dict[str, Any] = views_of(state).board_keys(viewer)
    return _with_ruleset_keys(keys, own | {"scene": {**keys["scene"], **own.get("scene", {})}})


def _with_ruleset_keys(keys: Keys, more: Mapping[str, object]) -> Keys:
    return cast(Keys, {**keys, **more})


def character(viewer: Viewer, one: Character) -> CharacterView:
    state = viewer.state
    keys: CharacterView = {
        "id": one.id,
        "name": one.name,
        "seat": None if one.claimable else state.owner(one.id).id,
        "visibility": one.visibility,
        "claimable": one.claimable,
        "retired": one.retired,
        "fate_points": viewer.audience.points(one.id),
        "consequences": one.consequences,
        "portrait": state.play.portraits.get(one.id),
    }
    if viewer.reads(one):
        keys["notes"] = one.notes
        keys["advice"] = views_of(state).advice(state, one)
    if (given := orders.keys(viewer, one)) is not None:
        keys["orders"] = given
    if viewer.seat.is_gm:
        keys["gm_notes"] = one.gm_notes
    return _with_ruleset_keys(keys, views_of(state).sheet_keys(viewer, one))


def _wait(viewer: Viewer, wait: Wait) -> WaitView:
    keys: WaitView = {"seat": wait.seat, "character": wait.character, "for": wait.owes}
    if deadline := deadlines.keys(viewer.audience, wait):
        keys["deadline"] = deadline
    return keys


def _conflict(viewer: Viewer, conflict: Conflict) -> ConflictView:
    known = [who for who in conflict.members if viewer.audience.knows(who)]
    members = {*conflict.present, *conflict.taken_out}.intersection(known)
    keys: ConflictView = {
        "id": conflict.id,
        "status": "running" if conflict.running else "ended",
        "objective": conflict.objective,
        "situation": conflict.situation,
        "parties": [
            {
                "name": party,
                "characters": [who for who in known if who in members and conflict.members[who] == party],
            }
            for party in conflict.parties
        ],
        "winner": conflict.winner,
        "round": conflict.round,
        "turn": conflict.turn,
        "order": [who for who in conflict.order if who in members],
        "taken_out": [who for who in conflict.taken_out if who in members],
        "owing": [who for who in conflict.owing if who in members],
        "effects": conflict.effects,
    }
    if viewer.seat.is_gm:
        keys["encounter"] = conflict.encounter
    return keys


def _prepared(viewer: Viewer, setup: Setup) -> PreparedView:
    keys: PreparedView = {
        "id": setup.id,
        "objective": setup.objective,
        "parties": setup.parties,
        "situation": setup.situation,
        "encounter_every": setup.encounter_every,
    }
    field = views_of(viewer.state).opening_field
    return _with_ruleset_keys(keys, {field: setup.opening} if field else {})


def _concession(viewer: Viewer) -> ConcessionView | None:
    state = viewer.state
    negotiation = state.play.concession
    if negotiation is None:
        return None
    offer = negotiation.offer
    closed = negotiation if isinstance(negotiation, Tied | Narrating) else None
    ballots, tally = (closed.ballots, closed.tally) if closed else ((), None)
    counted = list(tally.voters) if tally else [ballot.seat for ballot in ballots]
    keys: ConcessionView = {
        "id": offer.id,
        "stage": negotiation.stage,
        "character": offer.by,
        "to": offer.to,
        "signers": [who for who in offer.conceders if who != offer.by],
        "terms": offer.terms,
        "consequence": offer.consequence,
        "modification": negotiation.modification,
        "voted": [seat.id for seat in vote.have_voted(state)] or counted,
        "verdict": negotiation.verdict if isinstance(negotiation, Narrating) else None,
    }
    if ballots:
        keys["ballots"] = ballots
    if tally:
        keys["tally"] = tally
    if isinstance(negotiation, Voting):
        keys["anonymous"] = is_anonymous(state)
    if own := vote.own_ballot(state, viewer.seat.id):
        keys["own_ballot"] = own
    return keys


def _moves(viewer: Viewer) -> list[MoveView]:
    """The very buttons of the seat's page."""
    if viewer.seat.role is Role.SPECTATOR:
        return []
    parts: list[object] = [controls(viewer), board(viewer.audience), sheets.mine(viewer)]
    if viewer.audience.commands:
        parts += [
            *(concession.offer_move(viewer, who) for who in viewer.characters),
            undo_button(viewer.audience),
        ]
    return [
        {"command": json.loads(move.command), "needs": move.needs, "reason": move.reason}
        for move in dict.fromkeys(moves_in(tuple(parts)))
    ]
