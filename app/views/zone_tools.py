"""What a tap on the board opens: the moves of the tokens in hand, and the GM's dialogs for zones."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from app.rules import limits
from app.rules.core.board_commands import MoveTokens, ShiftZone
from app.rules.core.zones import COLUMNS, ROWS, Zone
from app.rules.engine.command import Form
from app.rules.refusal import Unknown
from app.rules.values import Id
from app.views.part import Choice, Move, Named, Part
from app.views.rulesets import views_of
from app.views.viewer import Viewer
from app.views.words import listed
from app.views.zone_map import spots

_WAYS = {"Left": (-1, 0), "Up": (0, -1), "Down": (0, 1), "Right": (1, 0)}


class Picked(Form):
    characters: Annotated[tuple[Id, ...], Field(max_length=limits.CHARACTERS)] = ()


class InHand(Part):
    template = "board/_in_hand.html"

    names: str = ""
    one: Named | None = None  # if only one is picked
    choices: tuple[Choice, ...] = ()
    can_aim: bool = False  # it can be picked as the target in this seat's form for a roll
    hint: str = ""
    take_off: Move | None = None


class BoardTools(Part):
    template = "board/_tools.html"

    zones: tuple[Zone, ...]
    background: Id | None
    arranged: bool


class ZoneTools(Part):
    template = "board/_zone_tools.html"

    zone: Zone
    others: tuple[tuple[Zone, bool], ...]  # and whether each is a neighbour
    shifts: tuple[Choice, ...]
    contents: Part | None


def in_hand(viewer: Viewer, picked: Sequence[Id]) -> InHand:
    """A token that has gone since it was picked is left out."""
    state, board = viewer.state, viewer.state.play.board
    found = (state.play.characters.get(who) for who in picked)
    known = [one for one in found if one and one.known_to(viewer.seat)][: limits.IN_CONFLICT]
    if not known:
        return InHand()
    hand = InHand(listed((one.name for one in known), most=4))
    if board.zones and all(map(viewer.plays, known)):
        off = viewer.may(MoveTokens(characters=[one.id for one in known]))
        on_board = any(one.id in board.positions for one in known)
        hand = hand.but(
            hint="" if off.reason else "Pick a zone.", take_off=off if on_board and not off.reason else None
        )
    if len(known) > 1:
        return hand
    choices = tuple(views_of(state).token_choices(viewer, known[0].id))
    return hand.but(
        one=Named(known[0].id, known[0].name),
        choices=choices,
        can_aim=not choices and _is_rival(viewer, known[0].id),
    )


def _is_rival(viewer: Viewer, character: Id) -> bool:
    """Of the character whose Turn this seat is to play."""
    conflict = viewer.state.running
    if not (conflict and conflict.turn and conflict.turn in viewer.characters and conflict.has(character)):
        return False
    paused = viewer.state.open_rolls or viewer.state.play.concession or conflict.turn_is_over
    return not paused and conflict.members[character] != conflict.members[conflict.turn]


def board_tools(viewer: Viewer) -> BoardTools:
    viewer.require_gm()
    board = viewer.state.play.board
    return BoardTools(board.zones, board.background, bool(board.spots))


def zone_tools(viewer: Viewer, zone: Id) -> ZoneTools:
    viewer.require_gm()
    board = viewer.state.play.board
    found = board.zone(zone)
    if found is None:
        raise Unknown("zone")
    spot, shifts = spots(board.zones, board.links, board.spots)[zone], []
    for way, (across, down) in _WAYS.items():
        column, row = spot.column + across, spot.row + down
        if 0 <= column < COLUMNS and 0 <= row < ROWS:
            shifts.append(Choice(way, viewer.may(ShiftZone(zone=zone, column=column, row=row))))
        else:
            shifts.append(
                Choice(way, viewer.may(ShiftZone(zone=zone, **vars(spot))).but(reason="at the edge"))
            )
    others = tuple((one, one.id in board.neighbours(zone)) for one in board.zones if one.id != zone)
    return ZoneTools(found, others, tuple(shifts), views_of(viewer.state).zone_form(viewer, zone))
