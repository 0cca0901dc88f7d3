"""An entry of the log, told as lines."""

from collections.abc import Sequence
from itertools import pairwise

from app.rules.core.characters import CharacterNoted, VisibilityChanged
from app.rules.core.deadline_events import Expired
from app.rules.core.ledger import Transferred
from app.rules.core.negotiation import Voting
from app.rules.core.undo import Undone
from app.rules.engine.automatic import MovedAutomatically
from app.rules.engine.event import Event
from app.rules.engine.log import Transition
from app.rules.rulesets import ruleset_of
from app.rules.state import Role, Seat, State
from app.views import rulesets, sentences  # noqa: F401  (importing them gives each event its sentence)
from app.views.deeds import deed_name
from app.views.document import look_the_same
from app.views.line import SENTENCES, Line
from app.views.sentences.deadlines import by_deadline
from app.views.viewer import Audience, Viewer

_ONLOOKER = Seat("onlooker", "Onlooker", Role.SPECTATOR)


def lines_of(passage: Transition) -> list[Line]:
    """One for each event."""
    lines = [
        _undo(before, after) if isinstance(event, Undone) else SENTENCES[type(event)](event, before, after)
        for event, before, after in passage
    ]
    events = passage.entry.events
    marks = [place for place, event in enumerate(events) if isinstance(event, MovedAutomatically)]
    for mark, end in pairwise([*marks, len(events)]):
        first = _first_spoken(lines, mark, end)
        if expired := next((place for place in range(mark, end) if isinstance(events[place], Expired)), None):
            first = _first_spoken(lines, mark + 1, expired)
            lines[first] = by_deadline(events[first], lines[first], passage.before)
        if first != mark:
            lines[first] = _noted(lines[first], f" ({lines[mark].gm})")
    if (gm := _stand_in(passage)) and marks[:1] != [0]:
        first = _first_spoken(lines, 0, marks[0] if marks else len(lines))
        lines[first] = _credited(lines[first], "Played", gm)
    elif edits := _edits_by_the_gm(passage):
        lines[edits[0]] = _credited(lines[edits[0]], "Edited", passage.before.table.seats[passage.entry.seat])
    return lines


def _first_spoken(lines: Sequence[Line], start: int, end: int) -> int:
    return next((place for place in range(start, end) if lines[place].tone != "silent"), start)


def _credited(line: Line, done: str, gm: Seat) -> Line:
    who = "the GM" if gm.name.casefold() in ("gm", "the gm") else f"the GM, {gm.name}"
    return _noted(line, f" ({done} by {who}.)")


def _noted(line: Line, note: str) -> Line:
    return line.but(gm=line.gm + note, table=line.table and line.table + note)


def _stand_in(passage: Transition) -> Seat | None:
    """The GM, if they gave a command that was a player's to give."""
    entry, state = passage.entry, passage.before
    actor, command = state.table.seats.get(entry.seat), ruleset_of(state).commands.get(entry.type)
    if not (actor and command and entry.character) or entry.type.startswith("character."):
        return None
    if entry.character not in state.play.characters:  # this command made it
        return None
    was_players = Role.PLAYER in command.roles and not state.owner(entry.character).is_gm
    return actor if actor.is_gm and was_players else None


def _edits_by_the_gm(passage: Transition) -> list[int]:
    """Which of the events are the GM's changes to what a player could have changed themselves."""
    entry, state = passage.entry, passage.before
    if entry.type != "character.update" or entry.character is None:
        return []
    actor, player = state.table.seats.get(entry.seat), state.owner(entry.character)
    if not (actor and actor.is_gm) or player.is_gm or passage.after.owner(entry.character) != player:
        return []
    return [place for place, event in enumerate(entry.events) if _is_edit(event)]


def _is_edit(event: Event) -> bool:
    if isinstance(event, CharacterNoted):
        return not event.gm_only
    return event.is_play and not isinstance(event, VisibilityChanged | Transferred)


def _undo(before: State, after: State) -> Line:
    """The table hears of an undo only if it changes what the table sees."""
    deed = before.play.last_deed
    if deed is None:
        raise LookupError("There was nothing to undo.")
    again = ""
    if drops_ballots(before, after) and isinstance(after.play.concession, Voting):
        again = " The vote is taken again."
    text = f"The GM takes back {deed_name(before, deed)}.{again}"
    if look_the_same(_onlooker(before), _onlooker(after)):
        return Line(text, None)
    hidden = deed.character and before.play.characters[deed.character].hidden
    return Line(text, f"The GM takes back {deed_name(after, deed)}.{again}" if hidden else text)


def drops_ballots(before: State, after: State) -> bool:
    """Whether an undo opens a vote afresh or calls one off, so that the ballots cast in it do not count."""
    return isinstance(before.play.concession, Voting) != isinstance(after.play.concession, Voting)


def _onlooker(state: State) -> Viewer:
    return Viewer(Audience(state.but(seq=0, step=0).with_table(deadlines=None), gm=False), _ONLOOKER)
