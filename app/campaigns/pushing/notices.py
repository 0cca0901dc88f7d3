"""What a push says. It may be read on a locked screen, so it holds nothing from play: no words, no character."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from app.rules.core.chat import ThrownInSecret, Whispered
from app.rules.engine.log import Transition
from app.rules.engine.waiting import Wait, waiting
from app.rules.state import State
from app.rules.values import Id, Value
from app.views.headline import call_to


class Kind(StrEnum):
    """On a device, a notice takes the place of the last of its kind."""

    MOVE = "move"
    WHISPER = "whisper"
    SEAT = "seat"


class Notice(Value):
    seat: Id
    kind: Kind
    title: str
    waits: frozenset[str] = frozenset()  # the names of those that it is about


def of_move(first: Wait, names: Iterable[str]) -> Notice:
    return Notice(first.seat, Kind.MOVE, call_to(first.owes), frozenset(names))


def of_seat_request(state: State, name: str) -> list[Notice]:
    return [Notice(gm, Kind.SEAT, f"{name} asks for their seat") for gm in _gms(state)]


def of_events(passage: Transition) -> Iterator[Notice]:
    for event, _, after in passage:
        if isinstance(event, Whispered | ThrownInSecret):
            readers = _gms(after) if event.reader in (None, event.seat) else [event.reader]
            is_own_roll = isinstance(event, ThrownInSecret) and event.reader is None
            for reader in readers:
                if reader and reader != event.seat and not is_own_roll:
                    yield Notice(reader, Kind.WHISPER, "A whisper for you")


def still_holds(notice: Notice, state: State) -> bool:
    if state.table.paused or notice.seat not in state.table.seats:
        return False
    return not notice.waits or not notice.waits.isdisjoint(named_waits(state))


def begun_by(passage: Transition) -> dict[str, Wait]:
    before = named_waits(passage.before)
    return {name: wait for name, wait in named_waits(passage.after).items() if name not in before}


def named_waits(state: State) -> dict[str, Wait]:
    """Each under a name that lasts as long as the wait does, and that the next one of its kind lacks."""
    return {
        f"{wait.seat}/{wait.character or ''}/{wait.owes}/{_occasion(state, wait)}": wait
        for wait in waiting(state)
    }


def _occasion(state: State, wait: Wait) -> str:
    if concession := state.play.concession:
        return concession.offer.id
    if wait.owes in ("turn", "next"):
        return f"{state.conflict.id}.{state.conflict.round}.{state.conflict.turn}"
    if wait.owes == "call":
        return max(
            (one.id for one in state.play.called.values() if one.character == wait.character), default=""
        )
    return next((id for id, roll in state.open_rolls.items() if wait.character in roll.participants), "")


def _gms(state: State) -> list[Id]:
    return [seat.id for seat in state.table.seats.values() if seat.is_gm]
