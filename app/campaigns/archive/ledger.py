"""The ledger with its running balances: as a page, a picture and a spreadsheet."""

from collections.abc import AsyncIterator, Sequence

from sqlalchemy import Connection

from app.campaigns.archive.reader import Reader, reading
from app.importers import csv_out
from app.rules.values import Id, Value
from app.store import archive
from app.store.derived import TransferRow
from app.views.archive import pictures
from app.views.words import figure

LISTED = 50
PLOTTED, SAMPLES = 24, 48
_BATCH = 1000
_HEADER = ["Seq", "Time", "From", "To", "Amount", "Reason", "From balance", "To balance"]


class End(Value):
    """One end of a transfer."""

    name: str
    balance: int | None  # afterwards; the bank has none


class Entry(Value):
    seq: int
    at: float
    source: End
    target: End
    amount: int
    reason: str
    secret: bool


@reading
def entries(connection: Connection, reader: Reader, until: int, character: str = "") -> list[Entry]:
    """Newest first, and one more than a page if there is one."""
    rows = archive.transfers(reader.campaign, reader.gm, _account(reader, character))
    return [
        Entry(
            row.seq,
            row.at,
            End(row.source_name, row.source_balance),
            End(row.target_name, row.target_balance),
            row.amount,
            row.reason_for(reader.gm),
            secret=row.audience == "gm",
        )
        for row in rows.latest(connection, LISTED + 1, last=until)
    ]


@reading
def picture(connection: Connection, reader: Reader, character: str = "") -> pictures.Picture | None:
    account = _account(reader, character)
    rows = list(archive.transfers(reader.campaign, reader.gm, account).every(connection))[::-1]
    names = _plotted(reader, rows, account)
    if not names:
        return None
    count = min(SAMPLES, len(rows))
    sampled = {(index + 1) * len(rows) // count - 1 for index in range(count)}
    balances: dict[Id, int | None] = {}
    times, samples = [], []
    for index, row in enumerate(rows):
        balances[row.source], balances[row.target] = row.source_balance, row.target_balance
        if index in sampled:
            times.append(row.at)
            samples.append({who: balances.get(who) for who in names})
    series = [
        pictures.Series(name, 0, tuple(one[who] for one in samples), f"◆ {figure(balances[who] or 0)}")
        for who, name in names.items()
    ]
    note = (
        "After each transfer."
        if count == len(rows)
        else f"At {count} even steps through {len(rows):,} transfers."
    )
    if len(names) == PLOTTED:
        note += f" Up to {PLOTTED} accounts are drawn, the players' first."
    return pictures.lines(
        "points", "Fate points over time", note, "When", reader.calendar.axis(times), series
    )


async def spreadsheet(reader: Reader) -> AsyncIterator[bytes]:
    yield csv_out.write([_HEADER])
    after: int | None = 0
    while after is not None:
        lines, after = await _csv_lines(reader, after)
        yield lines


@reading
def _csv_lines(connection: Connection, reader: Reader, after: int) -> tuple[bytes, int | None]:
    def cells(row: TransferRow) -> list[csv_out.Cell]:
        when = f"{reader.calendar.local(row.at):%Y-%m-%d %H:%M:%S}"
        names, balances = (row.source_name, row.target_name), (row.source_balance, row.target_balance)
        return [row.seq, when, *names, row.amount, row.reason_for(reader.gm), *balances]

    transfers = archive.transfers(reader.campaign, reader.gm)
    rows = transfers.earliest(connection, _BATCH, after + 1, reader.state.seq)
    return b"".join(csv_out.line(cells(row)) for row in rows), rows[-1].seq if rows else None


def _account(reader: Reader, character: str) -> Id | None:
    if not character:
        return None
    return reader.viewer.audience.ruleset.account(reader.state, reader.viewer.character(character).id)


def _plotted(reader: Reader, rows: Sequence[TransferRow], only: Id | None) -> dict[Id, str]:
    """The accounts to draw, by their latest names: the players', then those that moved last."""
    characters, names = reader.state.play.characters, dict[Id, str]()
    for row in reversed(rows):
        for who, name, balance in (
            (row.source, row.source_name, row.source_balance),
            (row.target, row.target_name, row.target_balance),
        ):
            known = who not in characters or reader.viewer.audience.knows(who)
            if balance is not None and known and only in (None, who):
                names.setdefault(who, characters[who].name if who in characters else name)
    players = [who for who, one in characters.items() if who in names and one.is_players]
    return {who: names[who] for who in list(dict.fromkeys([*players, *names]))[:PLOTTED]}
