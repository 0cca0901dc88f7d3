"""What a push says. It may be read on a locked screen, so it quotes nobody and names no character."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from app.campaigns import tokens
from app.rules.core.chat import ThrownInSecret, Whispered
from app.rules.core.clock_state import Question
from app.rules.core.deadline_events import LeftToGm, Reminded
from app.rules.engine.log import Transition
from app.rules.engine.waiting import Wait, waiting
from app.rules.rulesets import ruleset_of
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
        match event:
            case ThrownInSecret(reader=None):
                pass  # the GM's own
            case Whispered(seat=by, reader=reader) | ThrownInSecret(seat=by, reader=reader):
                for seat in [reader] if reader and reader != by else _gms(after):
                    if seat != by:
                        yield Notice(seat, Kind.WHISPER, "A whisper for you")
            case Reminded(seat, waits):
                names = frozenset(_name(seat, one) for one in waits)
                yield Notice(seat, Kind.MOVE, f"Reminder: {call_to(waits[0].owes)}", names)
            case LeftToGm(seat, waits):
                names = frozenset(_name(seat, one) for one in waits)
                yield Notice(after.gm.id, Kind.MOVE, "Time is up: a move is left to you", names)


def still_holds(notice: Notice, state: State) -> bool:
    if (state.table.paused and notice.kind is Kind.MOVE) or notice.seat not in state.table.seats:
        return False
    return not notice.waits or not notice.waits.isdisjoint(named_waits(state))


def begun_by(passage: Transition) -> dict[str, Wait]:
    before = named_waits(passage.before)
    return {name: wait for name, wait in named_waits(passage.after).items() if name not in before}


def named_waits(state: State) -> dict[str, Wait]:
    """Each under a name that lasts as long as the wait does, and that the next one of its kind lacks."""
    questions = ruleset_of(state).mild_play.questions
    return {
        _name(wait.seat, question): wait
        for wait in waiting(state)
        for question in questions(state, wait.character, wait.owes)
    }


def _name(seat: Id, question: Question) -> str:
    """A roll's `changes` are left out: whoever has yet to answer it has been told."""
    return tokens.hashed(f"{seat} {question.character} {question.owes} {question.occasion}")[:16]


def _gms(state: State) -> list[Id]:
    return [seat.id for seat in state.table.seats.values() if seat.is_gm]
