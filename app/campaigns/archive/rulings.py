"""Finding rulings, and the GM's notes on them."""

from collections.abc import Sequence
from itertools import islice

from sqlalchemy import Connection

from app.campaigns.archive.reader import Reader, reading
from app.campaigns.commands import Reply
from app.campaigns.deriving import as_precedent
from app.rules.core.ruling_notes import NoteRuling
from app.rules.engine import problems
from app.rules.refusal import Unknown
from app.store import archive
from app.views.archive.marking import words_of
from app.views.archive.precedents import Finding, Precedent, most_like

LISTED = 20
_SIMILAR, _COMPARED = 3, 1000


@reading
def find(
    connection: Connection, reader: Reader, until: int, finding: Finding | None, character: str, query: str
) -> list[Precedent]:
    """Newest first, and one more than a page if there is one."""
    words = words_of(query)
    if character:
        reader.viewer.character(character)

    def wanted(one: Precedent) -> bool:
        return (
            finding in (None, one.finding) and (not character or one.involves(character)) and one.says(words)
        )

    every = (
        as_precedent(reader.gm, row) for row in archive.rulings(reader.campaign).every(connection, last=until)
    )
    return _placed(connection, reader, list(islice(filter(wanted, every), LISTED + 1)))


@reading
def similar(connection: Connection, reader: Reader) -> list[Precedent]:
    """The votes whose terms were most like those now on the table."""
    asked = reader.state.play.concession
    if asked is None:
        return []
    rows = archive.rulings(reader.campaign).latest(connection, _COMPARED)
    voted = [one for row in rows if (one := as_precedent(reader.gm, row)).ruling.verdict]
    words = f"{asked.offer.terms}\n{asked.modification or ''}"
    return _placed(connection, reader, most_like(words, voted, _SIMILAR))


def at_issue(reader: Reader) -> str | None:
    """The words that the table is voting on: the modification if there is one, else the offer."""
    asked = reader.state.play.concession
    return (asked.modification or asked.offer.terms) if asked else None


def between(connection: Connection, reader: Reader, first: int, last: int) -> list[Precedent]:
    rows = archive.rulings(reader.campaign).latest(connection, LISTED, first, last)
    return [as_precedent(reader.gm, row) for row in reversed(rows)]


async def write_note(reader: Reader, seq: int, note: str, shared: bool) -> Reply:
    """An empty note removes the old one."""
    reader.viewer.require_gm()
    command = problems.read(
        NoteRuling, {"type": "ruling.note", "ruling": seq, "note": note, "shared": shared}
    )
    found = await reader.visit.live.database.read(archive.rulings(reader.campaign).up_to, seq)
    if found is None or found.seq != seq:
        raise Unknown("ruling")
    return await reader.visit.run(command)


def _placed(connection: Connection, reader: Reader, found: Sequence[Precedent]) -> list[Precedent]:
    ids = {one.ruling.conflict for one in found}
    objectives = {
        row.id: row.objective for row in archive.conflicts(reader.campaign, ids).latest(connection, len(ids))
    }
    return [one.but(objective=objectives.get(one.ruling.conflict, "")) for one in found]
