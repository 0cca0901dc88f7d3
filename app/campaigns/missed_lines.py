"""Gathering what happened to a seat in a stretch of the log. It reads a bounded number of rows."""

from collections.abc import Collection, Iterator

from app.campaigns.deriving import as_read_by
from app.rules.engine.automatic import MovedAutomatically
from app.rules.state import State
from app.rules.values import Id
from app.store import erasing
from app.store.derived import LineRow
from app.store.missed import Stretch
from app.views import since
from app.views.line import LogLine
from app.views.rulesets import views_of
from app.views.since import Unread


def unread_in(stretch: Stretch, state: State) -> Unread:
    count, first = stretch.count(since.COUNTED)
    return Unread(count, first, _account(stretch, state)) if count else Unread()


def _account(stretch: Stretch, state: State) -> tuple[LogLine, ...]:
    def read(rows: list[LineRow]) -> list[LogLine]:
        return [as_read_by(stretch.gm, row, stretch.seat) for row in rows]

    gm, seat = stretch.gm, stretch.seat
    owners = {who: state.owner(who) for who in state.play.characters}
    mine = {who for who, owner in owners.items() if owner.id == seat or (gm and owner.is_gm)}
    wounds = (*since.WOUNDS, *views_of(state).roll_stats.harm_events)

    grave = read(stretch.of_types(since.TURNING_POINTS) + stretch.about(mine, wounds))
    hears = (seat, "gm") if gm else (seat,)
    whispers = ((line, line.whisper) for line in read(stretch.whispers()))
    grave += [line for line, said in whispers if said and said.by != seat and said.to in hears]
    personal = read(stretch.payments(mine))
    rest = read(stretch.of_types(since.TABLE_NEWS))
    made = list(_made_for(stretch, mine))
    grave += read([row for late, row in made if late])
    ordered = [row for late, row in made if not late]
    personal += read(ordered + stretch.openings([row.seq for row in ordered]))  # and what each answered
    theirs = read(stretch.about(mine))
    if gm:
        grave += read(stretch.of_types(since.WOUNDS) + stretch.of_types(since.FOR_THE_GM))
        rest += theirs
    else:
        personal += [line for line in theirs if line.type not in since.TABLE_NEWS]
    return since.account(grave, personal, rest)


def _made_for(stretch: Stretch, mine: Collection[Id]) -> Iterator[tuple[bool, LineRow]]:
    """The moves made for a seat, with whether its time had run out. The GM hears of everyone's that had."""
    marks = stretch.of_types([MovedAutomatically.type])
    seqs = [mark.seq + step for mark in marks for step in (0, 1)]
    events = erasing.events_at(stretch.connection, stretch.campaign, seqs)
    for mark in marks:
        event, move = events[mark.seq][0], events[mark.seq + 1][0]
        if isinstance(event, MovedAutomatically):
            late = event.reason == "deadline"
            is_mine = event.character in mine or getattr(move, "seat", None) == stretch.seat
            row = stretch.following(mark.seq) if is_mine or (late and stretch.gm) else None
            if row and f"({mark.gm_text})" in row.gm_text:  # else the move was undone, or has no line
                yield late, row
