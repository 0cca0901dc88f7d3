"""Searching all that was said and done. The audience is applied before anything is matched."""

from sqlalchemy import Connection

from app.campaigns.archive.reader import Reader, reading
from app.rules.core.campaign import NotesWritten
from app.rules.values import Value
from app.store import archive
from app.store.derived import LineRow
from app.views.archive.marking import Run, marked, words_of
from app.views.line import LogLine

LISTED = 40


class Match(Value):
    line: LogLine
    runs: tuple[Run, ...]


@reading
def oldest(connection: Connection, reader: Reader, query: str, after: int, limit: int) -> list[LogLine]:
    words = words_of(query)
    if not words or after >= reader.state.seq:
        return []
    return list(map(reader.line, _found(reader, words, silent=True).earliest(connection, limit, after + 1)))


@reading
def newest(connection: Connection, reader: Reader, query: str, until: int) -> list[Match]:
    """Of the lines that pages show, and one more than a page if there is one."""
    words = words_of(query)
    rows = _found(reader, words, silent=False).latest(connection, LISTED + 1, last=until) if words else []
    return [Match(line, marked(line.text, words)) for line in reader.lines(connection, rows)]


def _found(reader: Reader, words: list[str], silent: bool) -> archive.Selection[LineRow]:
    lines = archive.lines(reader.campaign, reader.gm, silent=True, seat=reader.seat.id)
    if not silent:  # the saving of the GM's notes has no other page from which to blank them
        lines = archive.shown(lines, also=NotesWritten.type)
    return archive.matching(archive.standing(lines), reader.gm, words)
