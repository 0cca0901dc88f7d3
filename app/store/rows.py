"""Copying and comparing rows, for whatever tables there are."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, and_, bindparam, delete, insert, select, text

from app.store import tables
from app.store.inserts import statement

Fields = dict[str, Any]

_BATCH_ROWS, _BATCH_LETTERS = 500, 250_000


class Batch(NamedTuple):
    table: str
    rows: list[tuple[object, ...]]
    columns: Sequence[str] = ()  # all of the table's, unless these

    def insert(self, connection: Connection) -> None:
        table = _table(self.table)
        columns = self.columns or table.c.keys()
        connection.exec_driver_sql(statement(table, columns, connection.dialect.name), self.rows)


class Difference(NamedTuple):
    table: str
    key: Fields
    right: Fields | None  # None where there should be no row

    def mend(self, connection: Connection) -> None:
        mend(connection, [self])


def mend(connection: Connection, wrong: Iterable[Difference]) -> None:
    """Replace the rows that differ, in two statements for each table."""
    for name, group in groupby(wrong, lambda difference: difference.table):
        table, its = _table(name), list(group)
        by_key = (column == bindparam(column.name) for column in table.primary_key)
        connection.execute(delete(table).where(*by_key), [one.key for one in its])
        if right := [one.right for one in its if one.right]:
            connection.execute(insert(table), right)


def every_table() -> list[Table]:
    """In dependency order: each table after those that it refers to."""
    return tables.Row.metadata.sorted_tables


def batches(connection: Connection, table: Table) -> Iterator[Batch]:
    """A table's rows, in batches small enough that writing one delays no command for long."""
    names = _stored_columns(connection, table)
    batch, letters = Batch(table.name, [], names), 0
    for row in _rows(connection, table, names):
        batch.rows.append(row)
        letters += sum([len(one) for one in row if type(one) is str or type(one) is bytes])
        if len(batch.rows) >= _BATCH_ROWS or letters >= _BATCH_LETTERS:
            yield batch
            batch, letters = Batch(table.name, [], names), 0
    if batch.rows:
        yield batch


def differences(
    stored: Connection, right: Connection, campaign: str, table: Table, *only: ColumnElement[bool]
) -> Iterator[Difference]:
    """Rows that are wrong, missing or extra. Only their hashes are held, so a long log fits in memory."""
    names, its = table.primary_key.columns.keys(), and_(table.c.campaign_id == campaign, *only)
    found = {_key(row, names): hash(repr(row)) for row in _fields(stored, table, its)}
    for row in _fields(right, table, its):
        if found.pop(_key(row, names), None) != hash(repr(row)):
            yield Difference(table.name, {name: row[name] for name in names}, row)
    for key in found:
        yield Difference(table.name, dict(zip(names, key, strict=True)), None)


def _key(row: Fields, names: Iterable[str]) -> tuple[object, ...]:
    return tuple(row[name] for name in names)


def _fields(connection: Connection, table: Table, its: ColumnElement[bool]) -> Iterator[Fields]:
    names, empty = _stored_columns(connection, table), dict.fromkeys(table.c.keys())
    return (empty | dict(zip(names, row, strict=True)) for row in _rows(connection, table, names, its))


def _stored_columns(connection: Connection, table: Table) -> list[str]:
    """An older database is checked and copied without being upgraded, and lacks the later ones."""
    with connection.execute(select(text("*")).select_from(table).limit(0)) as nothing:
        stored = set(nothing.keys())
    return [column.name for column in table.c if column.name in stored]


def _rows(
    connection: Connection, table: Table, names: Sequence[str], *conditions: ColumnElement[bool]
) -> Iterator[tuple[object, ...]]:
    query = select(*(table.c[name] for name in names)).where(*conditions).order_by(*table.primary_key.columns)
    with connection.execute(query.execution_options(yield_per=50)) as rows:
        yield from map(tuple, rows)


def _table(name: str) -> Table:
    return tables.Row.metadata.tables[name]
