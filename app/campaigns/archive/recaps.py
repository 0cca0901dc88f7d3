"""Recaps of conflicts and chapters. Each reads a bounded number of rows, however long the campaign is."""

import time

from pydantic import TypeAdapter
from sqlalchemy import Connection

from app.campaigns.archive import chapters, rulings
from app.campaigns.archive.reader import Reader, reading
from app.rules import limits
from app.rules.refusal import Unknown
from app.rules.values import END, Value
from app.store import archive
from app.store.derived import ConflictRow, HighlightRow
from app.views.archive import pictures, recaps
from app.views.archive.highlights import Fall, Kind, Levels, Lineup, Staging
from app.views.archive.precedents import Precedent
from app.views.archive.recaps import Beat, Chapter, ChapterRecap, Recap, Summary
from app.views.archive.scenes import by_scene

CHAPTERS = 8  # in the contents at a time
RECAPS = 3  # on a chapter's page at a time
SCENES = 40  # beginnings and ends of scenes, on a chapter's page at a time
LISTED = 30
ROUNDS = 60
_ROLLS, _TWISTS = 60, 8  # the latest of a conflict, from which its turning points are picked
_A_BREAK = 4 * 3600  # seconds without play, after which it was "last time"

_LINEUP, _FALL, _LEVELS = TypeAdapter(Lineup), TypeAdapter(Fall), TypeAdapter(Levels)
_STAGING = TypeAdapter(Staging)


class Contents(Value):
    chapters: tuple[tuple[Chapter, tuple[Summary, ...]], ...]
    earlier: int | None  # a `seq` in the chapter before these
    later: bool


class ConflictPage(Value):
    recap: Recap
    chapter: Chapter | None
    picture: pictures.Picture | None
    rulings: tuple[Precedent, ...]


@reading
def chapter(connection: Connection, reader: Reader, seq: int, until: int = END) -> ChapterRecap | None:
    found = chapters.at(connection, reader, seq)
    return _chapter_recap(connection, reader, found, until) if found else None


@reading
def contents(connection: Connection, reader: Reader, around: Chapter) -> Contents:
    """The latest chapters, or those up to this one if it is not among them."""
    found = chapters.latest(connection, reader, reader.state.seq, CHAPTERS + 1)
    later = all(one.seq != around.seq for one in found[:CHAPTERS])
    if later:
        found = chapters.latest(connection, reader, around.last_seq, CHAPTERS + 1)
    last = found[0].last_seq if found else 0
    rows = archive.conflicts(reader.campaign).latest(connection, LISTED, last=last)

    def within(one: Chapter) -> tuple[Summary, ...]:
        return tuple(summary(reader, row) for row in reversed(rows) if one.seq <= row.seq <= one.last_seq)

    earlier = found[CHAPTERS].seq if found[CHAPTERS:] else None
    return Contents(tuple((one, within(one)[-5:]) for one in found[:CHAPTERS]), earlier, later)


@reading
def last_time(connection: Connection, reader: Reader) -> ChapterRecap | None:
    """The latest chapter with any play, once that play is over and until more begins."""
    latest = archive.highlights(reader.campaign).up_to(connection, reader.state.seq)
    found = latest and chapters.at(connection, reader, latest.seq)
    if not (latest and found) or (found.last_seq >= reader.state.seq and time.time() - latest.at < _A_BREAK):
        return None
    return _chapter_recap(connection, reader, found.but(last_seq=latest.seq), latest.seq)


@reading
def conflicts(connection: Connection, reader: Reader, until: int) -> list[Summary]:
    rows = archive.conflicts(reader.campaign).latest(connection, LISTED + 1, last=until)
    return [summary(reader, row) for row in rows]


@reading
def conflict(connection: Connection, reader: Reader, seq: int) -> ConflictPage:
    row = archive.conflicts(reader.campaign).up_to(connection, seq)
    if row is None or row.seq != seq:
        raise Unknown("conflict")
    rounds = [
        _LEVELS.validate_json(one.detail or "") for one in _of(connection, reader, row, Kind.ROUND, ROUNDS)
    ]
    return ConflictPage(
        recap(connection, reader, row),
        chapters.at(connection, reader, seq),
        pictures.levels_by_round(rounds, reader.seat, reader.roll_stats, reader.round_name),
        tuple(rulings.between(connection, reader, row.seq, row.last_seq or reader.state.seq)),
    )


def summary(reader: Reader, row: ConflictRow) -> Summary:
    result = recaps.result(row.winner, row.rounds, reader.round_name)
    return Summary(row.seq, row.last_seq, row.at, row.objective, result)


def recap(connection: Connection, reader: Reader, row: ConflictRow) -> Recap:
    def of(kind: Kind, limit: int) -> list[HighlightRow]:
        return _of(connection, reader, row, kind, limit)

    opening = next((_LINEUP.validate_json(one.detail or "") for one in of(Kind.OPENING, 1)), Lineup((), None))
    beats = [*recaps.decisive(list(map(_beat, of(Kind.ROLL, _ROLLS)))), *map(_beat, of(Kind.TWIST, _TWISTS))]
    fallen = ((one.seq, _FALL.validate_json(one.detail or "")) for one in of(Kind.FALL, limits.IN_CONFLICT))
    return Recap(
        summary(reader, row), opening, tuple(sorted(beats, key=lambda beat: beat.seq)), tuple(fallen)
    )


def _chapter_recap(connection: Connection, reader: Reader, chapter: Chapter, until: int) -> ChapterRecap:
    """A conflict that runs on from an earlier chapter is in both."""
    rows = archive.conflicts(reader.campaign).latest(
        connection, RECAPS + 1, last=min(until, chapter.last_seq)
    )
    rows = [row for row in rows if row.last_seq is None or row.last_seq >= chapter.seq]
    rolls = archive.highlights_of_kind(
        connection, reader.campaign, Kind.INTERLUDE, _ROLLS, chapter.seq, chapter.last_seq
    )
    earlier, last = rows[RECAPS].seq if rows[RECAPS:] else None, min(until, chapter.last_seq)
    marks = scene_marks(connection, reader, SCENES + 1, (earlier or chapter.seq) + 1, last)
    if marks[SCENES:]:
        earlier = marks.pop().seq
    rows = [row for row in rows[:RECAPS] if row.seq > (earlier or 0)]
    told, beats = tuple(recap(connection, reader, row) for row in reversed(rows)), list(map(_beat, rolls))
    first = earlier or chapter.seq
    under_way = next(map(_staging, scene_marks(connection, reader, 1, 0, first)), None)
    starts = [(first, under_way), *((row.seq, _staging(row)) for row in reversed(marks))]
    scenes = list(by_scene(starts, told, [beat for beat in beats if beat.seq <= last]))
    if marks and scenes and scenes[0].seq == first and not (scenes[0].recaps or scenes[0].interludes):
        del scenes[0]  # left over from before, with nothing more played in it
    named = tuple(scenes) if any(scene.staging for scene in scenes) else ()
    return ChapterRecap(chapter, told, earlier, tuple(recaps.decisive(beats)), named)


def scene_marks(
    connection: Connection, reader: Reader, limit: int, first: int, last: int
) -> list[HighlightRow]:
    """Where scenes began and ended, newest first."""
    return archive.highlights_of_kind(connection, reader.campaign, Kind.SCENE, limit, first, last)


def _staging(row: HighlightRow) -> Staging | None:
    return _STAGING.validate_json(row.detail) if row.detail else None


def _of(
    connection: Connection, reader: Reader, row: ConflictRow, kind: Kind, limit: int
) -> list[HighlightRow]:
    """A conflict's latest highlights of one kind, oldest first."""
    last = row.last_seq or reader.state.seq
    return archive.highlights_of_kind(connection, reader.campaign, kind, limit, row.seq, last)[::-1]


def _beat(row: HighlightRow) -> Beat:
    return Beat(row.seq, row.text, row.weight)
