"""Excel workbooks. A small file can unzip to a great deal, so all that is read from one is metered."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape

from app.importers import limits
from app.importers.grid import Grid, Row, row_of
from app.rules.refusal import Invalid, Refusal, TooLarge

# In XML tags and attributes. A full roster of 2,000 characters takes about a third of this.
_EFFORT = 1_500_000
_CELL_PARTS = re.compile(r"xl/(worksheets/|sharedStrings)")
_DEARER = 8  # openpyxl makes a checked object of every tag in the other parts, such as the styles
_FORMULA = re.compile(rb"<(\w{1,20}:)?f[ >]")
_LAST_ROW = 1_048_576
_TOO_MUCH = "The workbook holds too much to read. Copy the roster to a new one, or save it as CSV."


class _Archive(ZipFile):
    effort = 0
    has_formulas = False

    def open(self, name: str | ZipInfo, *args: Any, **kwargs: Any) -> IO[bytes]:
        part = name if isinstance(name, ZipInfo) else self.getinfo(name)
        with super().open(part) as stream:
            data = stream.read(part.file_size)  # a part can be larger than it says
        tags = data.count(b"<") + data.count(b"=")
        self.effort += tags * (1 if _CELL_PARTS.match(part.filename) else _DEARER) + len(data) // 100
        if self.effort > _EFFORT:
            raise TooLarge(_TOO_MUCH)
        self.has_formulas = self.has_formulas or bool(_FORMULA.search(data))
        return io.BytesIO(data)


def read(data: bytes) -> list[Grid]:
    """The sheets that are not hidden."""
    with _or_refused():
        archive = _Archive(io.BytesIO(data))
        _check(archive)
        values = _load(data, archive, formulas=False)
        formulas = _load(data, archive, formulas=True) if archive.has_formulas else None
        meter = _Meter()
        return [
            Grid(_rows(sheet, formulas[sheet.title] if formulas else None, meter), sheet.title)
            for sheet in values.worksheets
            if sheet.sheet_state == "visible"
        ]


@contextmanager
def _or_refused() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # zipfile and openpyxl answer damage with errors of every kind
        if isinstance(error.__cause__, Refusal):
            raise error.__cause__ from None
        raise Invalid("The workbook is damaged or cut short. Save it again, as .xlsx or CSV.") from error


def _check(archive: ZipFile) -> None:
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > limits.UNZIPPED:
        raise TooLarge(f"A workbook can unzip to at most {limits.UNZIPPED // limits.MEGABYTE} MB.")
    plainly_packed = all(part.compress_type in (ZIP_STORED, ZIP_DEFLATED) for part in parts)
    if not plainly_packed or not any(re.match(r"xl/.*\.xml$", part.filename) for part in parts):
        raise Invalid("That is not an .xlsx workbook. In your spreadsheet, save the roster as .xlsx or CSV.")


def _load(data: bytes, archive: _Archive, formulas: bool) -> Workbook:
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False)
    reader.archive = archive
    reader.read()
    return reader.wb


class _Meter:
    """Counts what the cells come to, since one long text can be shared by any number of them."""

    size = 0

    def text(self, value: object) -> str:
        text = "" if value is None else str(value)
        self.size += 1 + len(text)
        if self.size > limits.FILE:
            raise TooLarge(_TOO_MUCH)
        return unescape(text) if text else ""


def _rows(sheet: Any, formulas: Any, meter: _Meter) -> Iterator[Row]:
    with _or_refused():
        sheet.reset_dimensions()  # some programs state them wrongly
        if formulas:
            formulas.reset_dimensions()
        written = formulas.iter_rows(values_only=True) if formulas else None
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if number > _LAST_ROW:
                raise TooLarge(_TOO_MUCH)
            texts = [meter.text(cell.value) for cell in cells]
            # A formula that was never worked out is not an empty cell: it is shown, to be mended.
            for column, formula in enumerate(map(meter.text, next(written) if written else ())):
                if not texts[column] and cells[column].data_type == "n":
                    texts[column] = formula
            if any(map(str.strip, texts)):
                yield row_of(number, texts)
