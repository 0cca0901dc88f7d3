"""CSV that a spreadsheet opens with its accents whole, and in which it finds no formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

MEDIA_TYPE = "text/csv; charset=utf-8"

Cell = str | int | None

# Where a formula could begin: at the start, or after a semicolon, which is where much of Europe's Excel
# cuts a line. Apostrophes already there get one more, so that `unguarded` knows which one is ours.
_SIGN = "[-=+@－＝＋＠]"
_AT_START, _AFTER_SEMICOLON = rf"(?='*(?:[\t\r]|\s*{_SIGN}))", rf"(?='*{_SIGN})"
_NEEDS_GUARD = re.compile(f"^{_AT_START}|(?<=;){_AFTER_SEMICOLON}")
_GUARD = re.compile(f"^'{_AT_START}|(?<=;)'{_AFTER_SEMICOLON}")


def write(rows: Iterable[Sequence[Cell]]) -> bytes:
    return b"".join(stream(rows))


def stream(rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    yield codecs.BOM_UTF8  # without it, Excel reads the file in the computer's own code page
    yield from map(line, rows)


def line(row: Sequence[Cell]) -> bytes:
    """One row. Give numbers as numbers: the text "-1" is guarded like any other."""
    text = io.StringIO()
    cells = (_NEEDS_GUARD.sub("'", cell) if isinstance(cell, str) else cell for cell in row)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return text.getvalue().encode()


def unguarded(cell: str) -> str:
    """The text as it was before `line` guarded it."""
    return _GUARD.sub("", cell)
