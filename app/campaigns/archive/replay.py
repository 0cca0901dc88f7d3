"""The table at any moment of the past, with the previous and next moments."""

from sqlalchemy import Connection

from app.campaigns.archive.reader import Reader, reading
from app.campaigns.archive.recaps import scene_marks, summary
from app.rules.refusal import Unknown
from app.rules.values import Value
from app.store import archive, history
from app.store.archive import Span
from app.views import cast, headline, setting, sheets, stage, zone_map
from app.views.archive.recaps import Summary
from app.views.line import LogLine
from app.views.part import Part
from app.views.viewer import Audience, Viewer

_EARLIER_LINES, _MOST_LINES = 10, 1000


class Stretch(Value):
    """What the scrubber covers: a conflict, or the time between two as far as it is in one scene."""

    first: int
    last: int
    conflict: Summary | None


class Moment(Value):
    seq: int
    since: int  # lines after this are the ones that the moment brought
    stretch: Stretch
    parts: dict[str, Part]
    lines: tuple[LogLine, ...]
    taken_back: bool  # later on
    previous: int | None
    next: int | None

    @property
    def news(self) -> list[LogLine]:
        return [line for line in self.lines if line.seq > self.since]


@reading
def moment(connection: Connection, reader: Reader, seq: int) -> Moment:
    """Just after the command that holds `seq`. Steps skip commands that showed this seat no line."""
    span = _span(connection, reader, seq)
    now, heard = span.last_seq, archive.lines(reader.campaign, reader.gm, seat=reader.seat.id)
    last_heard = heard.up_to(connection, now)
    shown = _span(connection, reader, last_heard.seq) if last_heard else span
    brought = heard.earliest(connection, _MOST_LINES, shown.seq, now)
    rows = heard.latest(connection, _EARLIER_LINES, last=shown.seq - 1)[::-1] + brought
    previous, following = heard.up_to(connection, shown.seq - 1), heard.after(connection, now)
    lines = reader.lines(connection, rows)
    audience = _viewer(connection, reader, now).audience
    return Moment(
        seq=now,
        since=shown.seq - 1,
        stretch=_stretch(connection, reader, span),
        parts={
            "headline": headline.headline(audience),
            "setting": setting.setting(audience),
            "order": cast.order(audience),
            "bench": cast.bench(audience),
            "map": zone_map.zone_map(audience),
            "board": stage.board(audience),
        },
        lines=tuple(line.but(undone_by=None) if (line.undone_by or 0) > now else line for line in lines),
        taken_back=any(row.undone_by for row in brought),
        previous=previous.seq if previous else None,
        next=following.seq if following and following.seq <= reader.state.seq else None,
    )


@reading
def sheet(connection: Connection, reader: Reader, seq: int, character: str) -> sheets.Sheet:
    viewer = _viewer(connection, reader, _span(connection, reader, seq).last_seq)
    return sheets.sheet(viewer, viewer.character(character))


def _viewer(connection: Connection, reader: Reader, seq: int) -> Viewer:
    state = history.state_at(connection, reader.campaign, reader.state.table.ruleset, seq)
    return Viewer(Audience(state, reader.gm, live=False), reader.seat)


def _span(connection: Connection, reader: Reader, seq: int) -> Span:
    span = archive.commands(reader.campaign).up_to(connection, seq)
    if span is None or span.last_seq < seq:
        raise Unknown("moment")
    return span


def _stretch(connection: Connection, reader: Reader, span: Span) -> Stretch:
    conflicts = archive.conflicts(reader.campaign)
    latest, head = conflicts.up_to(connection, span.last_seq), max(reader.state.seq, span.last_seq)
    ended = _span(connection, reader, latest.last_seq).last_seq if latest and latest.last_seq else None
    if latest and (ended is None or span.last_seq <= ended):
        return Stretch(_span(connection, reader, latest.seq).last_seq, ended or head, summary(reader, latest))
    following = conflicts.after(connection, span.last_seq)
    last = _span(connection, reader, following.seq).seq - 1 if following else head
    first = (ended or 0) + 1
    for mark in scene_marks(connection, reader, 1, first, span.last_seq):
        first = _span(connection, reader, mark.seq).last_seq
    for mark in scene_marks(connection, reader, _MOST_LINES, span.last_seq + 1, last)[-1:]:
        last = _span(connection, reader, mark.seq).seq - 1
    return Stretch(first, last, None)
