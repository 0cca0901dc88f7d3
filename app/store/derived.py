"""The rows that are derived from the log, written in the same transaction and only when they change."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from app.rules.core.concession import ConcessionRejected
from app.rules.core.vote import BallotCast
from app.rules.engine.log import Entry
from app.rules.state import State
from app.store import erasing, snapshots, tables
from app.store.inserts import Insert, Rows, Write
from app.store.ruling_notes import NegotiationEnd, note_before_undo
from app.store.tables import COMMAND, SNAPSHOT

LINE, TRANSFER, RULING = tables.Line.__table__, tables.Transfer.__table__, tables.Ruling.__table__
SESSION, CONFLICT = tables.GameSession.__table__, tables.Conflict.__table__
HIGHLIGHT, MENTION, THROW = tables.Highlight.__table__, tables.Mention.__table__, tables.Throw.__table__
CHARACTER = tables.Character.__table__


class LineRow(NamedTuple):
    seq: int
    type: str
    at: float
    tone: str
    speaker: str | None
    dice: str | None
    gm_text: str
    gm_folded: str
    table_text: str | None
    table_folded: str | None
    is_play: bool
    undone_by: int | None = None
    seat: str | None = None
    whisper: str | None = None
    voice: str | None = None


class TransferRow(NamedTuple):
    seq: int
    source: str
    target: str
    amount: int
    reason: str
    gm_reason: str | None
    audience: str
    at: float
    source_name: str
    target_name: str
    source_balance: int | None
    target_balance: int | None

    def reason_for(self, gm: bool) -> str:
        return self.gm_reason if gm and self.gm_reason else self.reason


class RulingRow(NamedTuple):
    seq: int
    at: float
    data: str
    note: str = ""
    note_shared: bool = False


class RulingNote(NamedTuple):
    ruling: int
    note: str
    shared: bool


class HighlightRow(NamedTuple):
    seq: int
    at: float
    kind: str
    text: str
    weight: int
    detail: str | None


class MentionRow(NamedTuple):
    seq: int
    character: str


class ThrowRow(NamedTuple):
    seq: int
    place: int
    seat: str
    player: str
    total: int


class ShowingRow(NamedTuple):
    seq: int
    picture: str
    audience: str


class SessionRow(NamedTuple):
    seq: int
    at: float
    number: int
    title: str | None


class ConflictRow(NamedTuple):
    seq: int
    id: str
    at: float
    objective: str
    last_seq: int | None
    winner: str | None
    rounds: int | None


class CharacterRow(NamedTuple):
    id: str
    name: str
    sheet: str


class AlarmRow(NamedTuple):
    at: float | None


@dataclass
class Derived:
    """What one entry changes."""

    lines: list[LineRow] = field(default_factory=list)
    transfers: list[TransferRow] = field(default_factory=list)
    rulings: list[RulingRow] = field(default_factory=list)
    ruling_notes: list[RulingNote] = field(default_factory=list)
    highlights: list[HighlightRow] = field(default_factory=list)
    mentions: list[MentionRow] = field(default_factory=list)
    throws: list[ThrowRow] = field(default_factory=list)
    sessions: list[SessionRow] = field(default_factory=list)
    conflicts: list[ConflictRow] = field(default_factory=list)
    characters: list[CharacterRow] = field(default_factory=list)
    unmade_characters: list[str] = field(default_factory=list)
    name: str | None = None
    snapshot: State | None = None
    negotiation_ends: list[NegotiationEnd] = field(default_factory=list)
    drops_ballots: bool = False
    showings: list[ShowingRow] = field(default_factory=list)
    alarms: list[AlarmRow] = field(default_factory=list)


_INSERTS = {
    "lines": Insert(LINE, LineRow._fields),
    "transfers": Insert(TRANSFER, TransferRow._fields),
    "rulings": Insert(RULING, RulingRow._fields),
    "highlights": Insert(HIGHLIGHT, HighlightRow._fields),
    "mentions": Insert(MENTION, MentionRow._fields),
    "throws": Insert(THROW, ThrowRow._fields),
    "showings": Insert(tables.Showing.__table__, ShowingRow._fields),
    "sessions": Insert(SESSION, SessionRow._fields),
    "conflicts": Insert(CONFLICT, ConflictRow._fields, changing=("last_seq", "winner", "rounds")),
    "characters": Insert(CHARACTER, CharacterRow._fields, changing=("name", "sheet")),
    "alarms": Insert(tables.Alarm.__table__, AlarmRow._fields, changing=("at",)),
}
TABLES = (*(insert.table for insert in _INSERTS.values()), SNAPSHOT)  # all that a fresh fold makes


def add(rows: Rows, campaign: str, derived: Derived) -> Rows:
    for name, insert in _INSERTS.items():
        rows.add(insert, campaign, getattr(derived, name))
    return rows


def steps(campaign: str, entry: Entry, derived: Derived) -> Iterator[Write]:
    """The updates and deletes that follow the inserts of `add`. Most entries have none."""
    if derived.drops_ballots:
        yield partial(_strike_ballots, campaign=campaign, undo=entry.seq)
    if entry.undoes is not None:
        yield partial(_take_back, campaign=campaign, seq=entry.undoes, undo=entry.seq)
    for end in derived.negotiation_ends:
        yield partial(_carry_note_over, campaign=campaign, end=end)
    for note in derived.ruling_notes:
        yield partial(_set_note, campaign=campaign, note=note)
    if derived.unmade_characters:
        yield partial(_delete_characters, campaign=campaign, ids=derived.unmade_characters)
    if derived.name:
        yield partial(erasing.rename, campaign=campaign, name=derived.name)
    if derived.snapshot:
        yield snapshots.saving(campaign, derived.snapshot)


def _carry_note_over(connection: Connection, campaign: str, end: NegotiationEnd) -> None:
    if earlier := note_before_undo(connection, campaign, end):
        _set_note(connection, campaign, RulingNote(end.seq, earlier.note, earlier.shared))


def _set_note(connection: Connection, campaign: str, note: RulingNote) -> None:
    noted = update(RULING).where(RULING.c.campaign_id == campaign, RULING.c.seq == note.ruling)
    connection.execute(noted.values(note=note.note, note_shared=note.shared))


def _delete_characters(connection: Connection, campaign: str, ids: list[str]) -> None:
    connection.execute(delete(CHARACTER).where(CHARACTER.c.campaign_id == campaign, CHARACTER.c.id.in_(ids)))


def _strike_ballots(connection: Connection, campaign: str, undo: int) -> None:
    """Strike through the ballots cast since the rejection that opened the vote."""
    standing = (LINE.c.campaign_id == campaign, LINE.c.undone_by.is_(None))
    rejections = select(LINE.c.seq).where(*standing, LINE.c.type == ConcessionRejected.type)
    opened = connection.scalar(rejections.order_by(LINE.c.seq.desc()).limit(1)) or 0
    ballots = update(LINE).where(*standing, LINE.c.seq > opened, LINE.c.type == BallotCast.type)
    connection.execute(ballots.values(undone_by=undo))


def _take_back(connection: Connection, campaign: str, seq: int, undo: int) -> None:
    """Strike the command's lines through, and delete its other rows. All later play is already undone."""
    last = select(COMMAND.c.last_seq).where(COMMAND.c.campaign_id == campaign, COMMAND.c.seq == seq)
    its_lines = (
        LINE.c.campaign_id == campaign,
        LINE.c.seq.between(seq, last.scalar_subquery()),
        LINE.c.is_play,
    )
    connection.execute(update(LINE).where(*its_lines).values(undone_by=undo))
    for table in (TRANSFER, RULING, HIGHLIGHT, MENTION, THROW, SESSION, CONFLICT):
        since = table.c.seq.between(seq, undo - 1)
        connection.execute(delete(table).where(table.c.campaign_id == campaign, since))
