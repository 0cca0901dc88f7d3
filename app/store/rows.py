"""Copying and comparing rows, for whatever tables there are."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, and_, bindparam, delete, insert, select

from app.store import tables
from app.store.inserts import statement

Fields = dict[str, Any]

_BATCH_ROWS, _BATCH_LETTERS = 500, 250_000


class Batch(NamedTuple):
    table: str
    rows: list[tuple[object, ...]]

    def insert(self, connection: Connection) -> None:
        table = _table(self.table)
        connection.exec_driver_sql(statement(table, table.c.keys(), connection.dialect.name), self.rows)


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
    batch, letters = Batch(table.name, []), 0
    for row in _rows(connection, table):
        batch.rows.append(row)
        letters += sum([len(one) for one in row if type(one) is str or type(one) is bytes])
        if len(batch.rows) >= _BATCH_ROWS or letters >= _BATCH_LETTERS:
            yield batch
            batch, letters = Batch(table.name, []), 0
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
    names = table.c.keys()
    return (dict(zip(names, row, strict=True)) for row in _rows(connection, table, its))


def _rows(
    connection: Connection, table: Table, *conditions: ColumnElement[bool]
) -> Iterator[tuple[object, ...]]:
    query = select(table).where(*conditions).order_by(*table.primary_key.columns)
    with connection.execute(query.execution_options(yield_per=50)) as rows:
        yield from map(tuple, rows)


def _table(name: str) -> Table:
    return tables.Row.metadata.tables[name]
