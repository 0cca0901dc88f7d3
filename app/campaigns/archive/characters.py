"""Each character's history, and each player's dice."""

from collections import Counter

from sqlalchemy import Connection

from app.campaigns.archive.reader import Reader, reading
from app.rules.values import Id, Value
from app.store import archive
from app.views import sheets
from app.views.archive import pictures
from app.views.line import LogLine

LISTED = 60


class Listed(Value):
    id: Id
    name: str
    player: str | None  # None for the GM's
    retired: bool
    hidden: bool
    portrait: Id | None = None


class History(Value):
    sheet: sheets.Sheet
    lines: tuple[LogLine, ...]  # newest first, and one more than a page if there is one


def known(reader: Reader) -> list[Listed]:
    state = reader.state
    return [
        Listed(
            one.id,
            one.name,
            "nobody yet" if one.claimable else one.seat and state.owner(one.id).name,
            one.retired,
            one.hidden,
            state.play.portraits.get(one.id),
        )
        for one in state.play.characters.values()
        if one.known_to(reader.seat)
    ]


@reading
def history(connection: Connection, reader: Reader, character: str, until: int) -> History:
    sheet = sheets.sheet(reader.viewer, reader.viewer.character(character))
    rows = archive.history(connection, reader.campaign, reader.gm, character, until, LISTED + 1)
    return History(sheet, tuple(reader.lines(connection, rows)))


@reading
def dice(connection: Connection, reader: Reader) -> pictures.Picture | None:
    seats, names, thrown = reader.state.table.seats, dict[Id, str](), dict[Id, Counter[int]]()
    for tally in archive.throws(connection, reader.campaign):
        names[tally.seat] = seats[tally.seat].name if tally.seat in seats else tally.player
        thrown.setdefault(tally.seat, Counter())[tally.total] += tally.times
    in_order = [seat for seat in dict.fromkeys([*seats, *thrown]) if seat in thrown]
    return pictures.dice(((names[seat], thrown[seat]) for seat in in_order), reader.roll_stats)
