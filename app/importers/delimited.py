"""CSV, TSV and pasted cells."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from app.importers import limits
from app.importers.cells import shown
from app.importers.grid import Grid, Row, row_of
from app.rules.refusal import Invalid, TooLarge

_SEPARATORS = "\t,;|"
_NAMED_SEPARATOR = re.compile(r'"?sep=([^"\s]|\t)"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)

csv.field_size_limit(limits.FILE)  # a cell that is too long is refused later, by its row and column


def read(text: str, is_heading: Callable[[str], bool]) -> Grid:
    if named := _NAMED_SEPARATOR.match(text):
        separator, text = named[1], text[named.end() :]
    else:
        separator = _separator(text, is_heading)
    text = text.rstrip(f"{separator}\r\n")  # Excel can save a million rows of bare separators
    if text.count(separator) > limits.ROWS * limits.COLUMNS:
        raise TooLarge(
            f"The file has too many cells: the limits are {limits.ROWS:,} rows and {limits.COLUMNS} columns."
        )
    return Grid(_rows(text, separator), may_slip=separator in ",;")


def _separator(text: str, is_heading: Callable[[str], bool]) -> str:
    """The separator that splits an early line into the most known headings. Cells may hold the others."""
    lines = list(islice(filter(str.strip, text[:100_000].splitlines()), limits.ROWS_ABOVE_HEADINGS + 1))

    def headings(separator: str) -> int:
        return max((sum(map(is_heading, line.split(separator, limits.COLUMNS))) for line in lines), default=0)

    return max(_SEPARATORS, key=headings)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        number, start = number + 1, lines.tell()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            ran_to_the_end = not lines.read(1)
            lines.seek(start)
            line = lines.readline().rstrip("\r\n")
            if separator != "\t" or (ran_to_the_end and line.count('"') % 2):
                raise Invalid(
                    f"Row {number:,} has a cell that opens with a quotation mark and does not end with one: "
                    f"{shown(line)}. Close it, and double any quotation mark inside it."
                ) from None
            cells = line.split("\t")  # spreadsheets put `"Red" Jack` on the clipboard just as it is
        if any(cells) and any(map(str.strip, cells)):
            yield row_of(number, cells)
