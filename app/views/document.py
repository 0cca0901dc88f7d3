"""A seat's view as the API gives it. What the seat may not see is left out."""

import json
from typing import Any

from pydantic_core import to_jsonable_python

from app.rules.core import vote
from app.rules.core.negotiation import Narrating, Tied
from app.rules.state import Character, Conflict, Role, Setup
from app.rules.values import without
from app.views import concession, sheets
from app.views.deeds import deed_name
from app.views.gm import undo_button
from app.views.part import moves_in
from app.views.rulesets import views_of
from app.views.stage import board, controls
from app.views.viewer import Viewer

Json = dict[str, Any]


def document(viewer: Viewer) -> Json:
    state, audience = viewer.state, viewer.audience
    table, play = state.table, state.play
    view = {
        "seq": state.seq,
        "step": state.step,
        "name": table.name,
        "ruleset": table.ruleset,
        "settings": table.settings,
        "session": play.session,
        "seat": viewer.seat.id,
        "seats": list(table.seats.values()),
        "characters": [
            character(viewer, one) for one in play.characters.values() if one.known_to(viewer.seat)
        ],
        "conflict": play.conflict and _conflict(viewer, play.conflict),
        **views_of(state).board_keys(viewer),
        "concession": _concession(viewer),
        "waiting": [
            {"seat": wait.seat, "character": wait.character, "for": wait.owes} for wait in audience.waits
        ],
        "moves": _moves(viewer),
    }
    if viewer.seat.is_gm:
        deed = play.last_deed
        view["undo"] = deed and {"seq": deed.seq, "text": deed_name(state, deed)}
        view |= {
            "gm_notes": table.gm_notes,
            "prepared": [_prepared(viewer, one) for one in play.prepared.values()],
        }
    plain: Json = to_jsonable_python(view)
    return plain


def character(viewer: Viewer, one: Character) -> Json:
    state = viewer.state
    keys = {
        "id": one.id,
        "name": one.name,
        "seat": None if one.claimable else state.owner(one.id).id,
        "visibility": one.visibility,
        "claimable": one.claimable,
        "retired": one.retired,
        "fate_points": viewer.audience.points(one.id),
        "consequences": one.consequences,
        **views_of(state).sheet_keys(viewer, one),
    }
    if viewer.reads(one):
        keys["notes"] = one.notes
    if viewer.seat.is_gm:
        keys["gm_notes"] = one.gm_notes
    return keys


def _conflict(viewer: Viewer, conflict: Conflict) -> Json:
    known = [who for who in conflict.members if viewer.audience.knows(who)]
    members = {*conflict.present, *conflict.taken_out}.intersection(known)
    keys = {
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
    return keys | {"encounter": conflict.encounter} if viewer.seat.is_gm else keys


def _prepared(viewer: Viewer, setup: Setup) -> Json:
    """As `conflict.prepare` takes it."""
    return without(vars(setup), "opening") | {views_of(viewer.state).opening_field: setup.opening}


def _concession(viewer: Viewer) -> Json | None:
    state = viewer.state
    negotiation = state.play.concession
    if negotiation is None:
        return None
    offer = negotiation.offer
    ballots = negotiation.ballots if isinstance(negotiation, Tied | Narrating) else ()
    sealed = [seat.id for seat in vote.electorate(state) if seat.id in state.table.ballots]
    return {
        "id": offer.id,
        "stage": negotiation.stage,
        "character": offer.by,
        "to": offer.to,
        "signers": [who for who in offer.conceders if who != offer.by],
        "terms": offer.terms,
        "consequence": offer.consequence,
        "modification": negotiation.modification,
        "voted": sealed or [ballot.seat for ballot in ballots],
        "verdict": negotiation.verdict if isinstance(negotiation, Narrating) else None,
        **({"ballots": ballots} if ballots else {}),
        **({"own_ballot": cast} if (cast := state.table.ballots.get(viewer.seat.id)) else {}),
    }


def _moves(viewer: Viewer) -> list[Json]:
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
