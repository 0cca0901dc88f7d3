"""Game sessions, and before the first of them, days in the reader's zone."""

from sqlalchemy import Connection

from app.campaigns.archive.reader import Reader
from app.store import archive
from app.store.derived import HighlightRow, SessionRow
from app.views.archive.recaps import Chapter, session_title


def at(connection: Connection, reader: Reader, seq: int) -> Chapter | None:
    """The last chapter to begin by `seq`. A day with no roll or conflict is no chapter."""
    sessions = archive.sessions(reader.campaign)
    following = sessions.after(connection, seq)
    end = following.seq - 1 if following else reader.state.seq
    if session := sessions.up_to(connection, seq):
        return _session(session, end)
    highlights = archive.highlights(reader.campaign)
    coming = highlights.after(connection, seq)
    begun = coming and coming.seq <= end and _start(connection, reader, coming) <= seq
    highlight = coming if begun else highlights.up_to(connection, seq)
    if highlight is None:
        return None
    _, midnight = reader.calendar.midnights(highlight.at)
    next_day = archive.first_highlight_from(connection, reader.campaign, midnight)
    if next_day and next_day <= end and (opener := highlights.up_to(connection, next_day)):
        end = min(end, max(seq, highlight.seq, _start(connection, reader, opener) - 1))
    return _day(connection, reader, highlight, end)


def latest(connection: Connection, reader: Reader, until: int, count: int) -> list[Chapter]:
    """Newest first. `until` is the end of a chapter."""
    found = []
    for session in archive.sessions(reader.campaign).latest(connection, count, last=until):
        found.append(_session(session, until))
        until = session.seq - 1
    while len(found) < count and (highlight := archive.highlights(reader.campaign).up_to(connection, until)):
        found.append(_day(connection, reader, highlight, until))
        until = found[-1].seq - 1
    return found


def _session(row: SessionRow, end: int) -> Chapter:
    return Chapter(row.seq, end, row.at, row.number, session_title(row.number, row.title))


def _day(connection: Connection, reader: Reader, highlight: HighlightRow, end: int) -> Chapter:
    start = _start(connection, reader, highlight)
    return Chapter(start, end, highlight.at, None, reader.calendar.day(highlight.at))


def _start(connection: Connection, reader: Reader, highlight: HighlightRow) -> int:
    """The first `seq` of its day, which may be well before the first roll."""
    midnight, _ = reader.calendar.midnights(highlight.at)
    first = archive.first_highlight_from(connection, reader.campaign, midnight) or highlight.seq
    # Clocks can run backwards, and a chapter must still hold the highlight that it was found by.
    return archive.last_before(connection, reader.campaign, midnight, min(first, highlight.seq)) + 1
