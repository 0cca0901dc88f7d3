"""A spreadsheet's cells as text, whatever kind of file held them."""

from collections.abc import Iterator, Sequence

from openpyxl.utils import get_column_letter

from app.importers import limits
from app.rules.refusal import TooLarge
from app.rules.values import Value


class Row(Value):
    number: int  # as the spreadsheet shows it
    cells: Sequence[str]


class Grid(Value):
    rows: Iterator[Row]  # read as they are asked for, with the empty ones left out
    name: str = ""  # of a workbook's sheet
    may_slip: bool = False  # a separator typed in a cell pushes the rest of its row along


def row_of(number: int, cells: Sequence[str]) -> Row:
    if any(cells[limits.COLUMNS :]):
        raise TooLarge(f"Row {number:,} is too wide: the limit is {limits.COLUMNS} columns.")
    return Row(number, cells[: limits.COLUMNS])


def letter(column: int) -> str:
    """What a spreadsheet calls a column, counted from 0."""
    return get_column_letter(column + 1)
