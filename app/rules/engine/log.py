"""A campaign is a log of entries. Its state is what applying them in order gives."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate

from app.rules.core.characters import CharacterCreated
from app.rules.core.forecasts import unless_outdated
from app.rules.core.undo import Undone
from app.rules.core.vote import BallotCast, VoteClosed
from app.rules.engine import clocks
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.rulesets import ruleset_of
from app.rules.state import Deed, Play, State
from app.rules.values import Id, Value

NOBODY = "anonymous"  # in place of the seat that gave an anonymous command


class Entry(Value):
    """One command as the log keeps it: the unit of undo. States exist only between entries."""

    seq: int  # of its first event
    type: str
    seat: Id
    character: Id | None
    at: float  # seconds since 1970
    events: tuple[Event, ...]

    @property
    def last_seq(self) -> int:
        return self.seq + len(self.events) - 1

    @property
    def undoes(self) -> int | None:
        first = self.events[0]
        return first.seq if isinstance(first, Undone) else None


class Transition(Value):
    """An entry with the states that it went through: one before each event, and the last."""

    entry: Entry
    states: tuple[State, ...]

    @property
    def before(self) -> State:
        return self.states[0]

    @property
    def after(self) -> State:
        return self.states[-1]

    def __iter__(self) -> Iterator[tuple[Event, State, State]]:
        return zip(self.entry.events, self.states, self.states[1:], strict=False)


def entry_for(state: State, actor: Id, command: Command, events: tuple[Event, ...], at: float) -> Entry:
    about = getattr(command, "character", None)
    if isinstance(events[0], CharacterCreated):
        about = about or events[0].character.id
    elif about not in state.play.characters:
        about = None
    return Entry(state.seq + 1, command.type, NOBODY if command.anonymous else actor, about, at, events)


def evolve(state: State, event: Event) -> State:
    return event.apply(state.but(seq=state.seq + 1))


def enter(
    state: State, entry: Entry, restored: Play | None = None, applied: Sequence[State] = ()
) -> Transition:
    """Apply an entry, unless its decision has already `applied` each event.

    An undo needs `restored`: play as it was just before the command that it names.
    """
    states = (state, *applied) if applied else tuple(accumulate(entry.events, evolve, initial=state))
    after = states[-1]
    if entry.undoes is not None:
        if restored is None:
            raise LookupError(f"The undo at {entry.seq} names no command that can be taken back.")
        after = after.but(play=restored, step=after.seq)
        if _negotiation(after) != _negotiation(state):
            after = after.with_table(ballots={})
    elif any(event.is_play for event in entry.events):
        closed_vote = any(isinstance(event, VoteClosed) for event in entry.events)
        after = after.with_play(last_deed=Deed(entry.seq, entry.type, entry.character, closed_vote))
        if _moment(after) != _moment(state):
            after = after.but(step=after.seq)
    if after.play.forecast:
        after = unless_outdated(state, after, undone=entry.undoes is not None)
    if (deadlines := after.table.deadlines) and deadlines.seconds:
        after = clocks.updated(after, deadlines, entry.at, entry.undoes is not None, _person_moved(entry))
    return Transition(entry, (*states[:-1], after))


def replay(state: State, entries: Iterable[Entry], undone: Collection[int]) -> Iterator[Transition]:
    """Apply entries in order. `undone` holds the `seq` of each that a later one takes back."""
    kept: dict[int | None, Play] = {}
    for entry in entries:
        if entry.seq in undone:
            kept[entry.seq] = state.play
        passage = enter(state, entry, kept.pop(entry.undoes, None))
        state = passage.after
        yield passage


def _person_moved(entry: Entry) -> bool:
    moves = (event.is_play or isinstance(event, BallotCast | Undone) for event in entry.events)
    return entry.seat != NOBODY and any(moves)


def _moment(state: State) -> Hashable:
    """Where play stands, for `step`: the Turn, the roll and the stage of a concession."""
    conflict = state.running
    turn = conflict and (conflict.id, conflict.round, conflict.turn, conflict.turn_is_over)
    return turn, _negotiation(state), ruleset_of(state).moment(state)


def _negotiation(state: State) -> Hashable:
    concession = state.play.concession
    return concession and (concession.offer.id, concession.stage)
