"""From an entry of the log to the rows that are derived from it."""

from collections.abc import Iterator, Mapping, Sequence

from pydantic import TypeAdapter
from pydantic_core import to_json

from app.rules.core.campaign import SessionStarted
from app.rules.core.leaving import negotiation
from app.rules.core.ruling_notes import RulingNoted
from app.rules.engine.clocks import next_alarm
from app.rules.engine.log import Transition
from app.rules.rulesets import ruleset_of
from app.rules.state import BANK, State
from app.rules.values import match_key
from app.store import snapshots
from app.store.derived import (
    AlarmRow,
    CharacterRow,
    ConflictRow,
    Derived,
    HighlightRow,
    LineRow,
    MentionRow,
    RulingNote,
    RulingRow,
    SessionRow,
    ShowingRow,
    ThrowRow,
    TransferRow,
)
from app.store.ruling_notes import NegotiationEnd
from app.views.archive.highlights import concerned, highlights_of
from app.views.archive.precedents import Precedent
from app.views.line import Face, Line, LogLine, Voice, Whisper
from app.views.rulesets import views_of
from app.views.rulings import Ruling, ruling_of
from app.views.showings import new_showings
from app.views.story import drops_ballots, lines_of
from app.views.transfers import Transfer, account_name, transfer_of

_RULING = TypeAdapter(Ruling)
_DICE = TypeAdapter(tuple[tuple[Face, ...], ...])
_VOICE, _WHISPER = TypeAdapter(Voice), TypeAdapter(Whisper)


def derive(passage: Transition) -> Derived:
    entry, first, last = passage.entry, passage.before, passage.after
    lines = lines_of(passage)
    derived = Derived(
        lines=list(_lines(passage, lines)),
        conflicts=list(_conflicts(passage)),
        highlights=list(_highlights(passage, lines)),
        mentions=list(_mentions(passage, lines)),
        throws=list(_throws(passage)),
        showings=[ShowingRow(last.seq, *one) for one in new_showings(first, last)],
        drops_ballots=entry.undoes is not None and drops_ballots(first, last),
    )
    for event, before, after in passage:
        if transfer := transfer_of(event, before, after):
            derived.transfers.append(_with_balances(transfer, after, entry.at))
        elif ruling := ruling_of(event, before):
            derived.rulings.append(RulingRow(after.seq, entry.at, to_json(ruling).decode()))
            offer, began = negotiation(before).offer.id, before.conflict.first_seq
            derived.negotiation_ends.append(NegotiationEnd(after.seq, offer, began, after.table.ruleset))
        elif isinstance(event, RulingNoted):
            derived.ruling_notes.append(RulingNote(event.ruling, event.note, event.shared))
        elif isinstance(event, SessionStarted):
            derived.sessions.append(SessionRow(after.seq, entry.at, event.number, event.title))
    if last.play is not first.play:
        derived.characters = list(_changed_characters(first, last))
    if last.play.characters is not first.play.characters:
        derived.unmade_characters = list(first.play.characters.keys() - last.play.characters.keys())
    if last.table.name != first.table.name:
        derived.name = last.table.name
    if last.table.deadlines and (alarm := next_alarm(last)) != next_alarm(first):
        derived.alarms.append(AlarmRow(alarm))
    if snapshots.is_due(first, last):
        derived.snapshot = last
    return derived


def as_read_by(gm: bool, row: LineRow, seat: str | None = None) -> LogLine:
    text = row.gm_text if gm or (seat and row.seat == seat) else row.table_text
    if text is None:
        raise LookupError("The table was handed one of the GM's lines.")
    dice = _DICE.validate_json(row.dice) if row.dice else ()
    return LogLine(
        row.seq,
        row.type,
        text,
        row.tone,
        row.at,
        row.speaker,
        dice,
        secret=row.table_text is None and row.seat is None,
        undone_by=row.undone_by,
        voice=_VOICE.validate_json(row.voice) if row.voice else None,
        whisper=_WHISPER.validate_json(row.whisper) if row.whisper else None,
    )


def as_precedent(gm: bool, row: RulingRow) -> Precedent:
    note = row.note if gm or row.note_shared else ""
    return Precedent(row.seq, row.at, _RULING.validate_json(row.data), note, row.note_shared)


def _lines(passage: Transition, lines: Sequence[Line]) -> Iterator[LineRow]:
    entry = passage.entry
    for seq, (event, line) in enumerate(zip(entry.events, lines, strict=True), entry.seq):
        folded = match_key(line.gm)
        yield LineRow(
            seq=seq,
            type=event.type,
            at=entry.at,
            tone=line.tone,
            speaker=line.speaker,
            dice=to_json(line.dice).decode() if line.dice else None,
            gm_text=line.gm,
            gm_folded=folded,
            table_text=line.table,
            table_folded=folded if line.table == line.gm else line.table and match_key(line.table),
            is_play=event.is_play,
            seat=line.whisper.seat if line.whisper else None,
            whisper=to_json(line.whisper).decode() if line.whisper else None,
            voice=to_json(line.voice).decode() if line.voice else None,
        )


def _with_balances(transfer: Transfer, after: State, at: float) -> TransferRow:
    def balance(account: str) -> int | None:
        gone = transfer.audience == "table" and account != BANK and after.play.characters[account].hidden
        return None if account == BANK else 0 if gone else after.play.points.get(account, 0)

    return TransferRow(
        after.seq,
        **vars(transfer),
        at=at,
        source_name=account_name(after, transfer.source),
        target_name=account_name(after, transfer.target),
        source_balance=balance(transfer.source),
        target_balance=balance(transfer.target),
    )


def _highlights(passage: Transition, lines: Sequence[Line]) -> Iterator[HighlightRow]:
    for one in highlights_of(passage, lines):
        detail = to_json(one.detail).decode() if one.detail else None
        yield HighlightRow(one.seq, passage.entry.at, one.kind.value, one.text, one.weight, detail)


def _mentions(passage: Transition, lines: Sequence[Line]) -> Iterator[MentionRow]:
    for (event, before, after), line in zip(passage, lines, strict=True):
        yield from (MentionRow(after.seq, who) for who in sorted(concerned(event, before, after, line)))


def _throws(passage: Transition) -> Iterator[ThrowRow]:
    roll_stats = views_of(passage.after).roll_stats
    for event, before, after in passage:
        for place, (who, total) in enumerate(roll_stats.throws(event, before)):
            player = before.owner(who)
            yield ThrowRow(after.seq, place, player.id, player.name, total)


def _conflicts(passage: Transition) -> Iterator[ConflictRow]:
    was, now = passage.before.play.conflict, passage.after.play.conflict
    if now and (was is None or (was.first_seq, was.last_seq) != (now.first_seq, now.last_seq)):
        rounds = None if now.running else now.round
        yield ConflictRow(
            now.first_seq, now.id, passage.entry.at, now.objective, now.last_seq, now.winner, rounds
        )


def _changed_characters(before: State, after: State) -> Iterator[CharacterRow]:
    was, now, sheet_of = before.play, after.play, ruleset_of(after).sheet
    changed = _changed_keys(was.characters, now.characters) | _changed_keys(was.points, now.points)
    if ruleset_of(after).sheets(before) is not ruleset_of(after).sheets(after):
        changed |= {
            who
            for who in now.characters
            if who in changed
            or ((old := sheet_of(before, who)) is not (new := sheet_of(after, who)) and old != new)
        }
    for who in sorted(changed & now.characters.keys()):
        character, points = now.characters[who], now.points.get(who, 0)
        data = to_json({"character": character, "sheet": sheet_of(after, who), "fate_points": points})
        yield CharacterRow(who, character.name, data.decode())


def _changed_keys(before: Mapping[str, object], after: Mapping[str, object]) -> set[str]:
    """States share what did not change, so identity rules out most keys cheaply."""
    if before is after:
        return set()
    changed = {key for key, new in after.items() if (old := before.get(key)) is not new and old != new}
    return changed | (before.keys() - after.keys())
