"""The rows that commands add. Running a statement costs far more than a row does, so they are gathered."""

from collections.abc import Callable, Iterable, Sequence
from typing import Self

from sqlalchemy import Connection, Table

Write = Callable[[Connection], object]

_MARKS = {"sqlite": "?", "postgresql": "%s"}


class Insert:
    """An INSERT for both engines. If the row exists already, its `changing` columns are updated."""

    def __init__(self, table: Table, columns: Sequence[str], changing: Sequence[str] = ()) -> None:
        self.table = table
        names = [table.c[name].name for name in ("campaign_id", *columns)]
        ending = ""
        if changing:
            changes = ", ".join(f'"{name}" = excluded."{name}"' for name in changing)
            ending = f" ON CONFLICT ({_quoted(table.primary_key.columns.keys())}) DO UPDATE SET {changes}"
        self.sql = {dialect: statement(table, names, dialect) + ending for dialect in _MARKS}


class Rows:
    """A write: rows to insert, then any other `steps`. Those that have no steps can be merged."""

    def __init__(self) -> None:
        self._rows: dict[Insert, list[tuple[object, ...]]] = {}
        self.steps: list[Write] = []

    def add(self, insert: Insert, campaign: str, rows: Sequence[tuple[object, ...]]) -> None:
        if rows:
            self._rows.setdefault(insert, []).extend([(campaign, *row) for row in rows])

    @classmethod
    def merged(cls, several: Iterable["Rows"]) -> Self:
        whole = cls()
        for one in several:
            whole.steps += one.steps
            for insert, rows in one._rows.items():
                whole._rows.setdefault(insert, []).extend(rows)
        return whole

    def __call__(self, connection: Connection) -> None:
        for insert, rows in self._rows.items():
            connection.exec_driver_sql(insert.sql[connection.dialect.name], rows)
        for step in self.steps:
            step(connection)


def statement(table: Table, columns: Sequence[str], dialect: str) -> str:
    marks = ", ".join([_MARKS[dialect]] * len(columns))
    return f'INSERT INTO "{table.name}" ({_quoted(columns)}) VALUES ({marks})'


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)
