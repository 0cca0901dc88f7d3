"""Finding the roster in a spreadsheet: its headings, and a draft for each row beneath them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from app.importers import csv_out, grid, limits, text_files
from app.importers.cells import is_blank, shown, shown_all
from app.importers.columns import NAME, Column
from app.importers.drafts import Draft, Reading
from app.importers.grid import Grid, Row
from app.importers.rosters import ROSTERS, roster_of
from app.rules.limits import CHARACTERS
from app.rules.refusal import Invalid, TooLarge
from app.rules.state import State
from app.rules.values import match_key

_MAY_HAVE_SLIPPED = "It has more cells than there are headings. Check that each is in its own column."


def is_heading(text: str) -> bool:
    """Whether any ruleset has this heading, so that another ruleset's roster is refused as such."""
    return any(column.goes_by(text) for roster in ROSTERS.values() for column in roster.columns)


def read(sheets: Sequence[Grid], state: State, exact: bool = False) -> Reading:
    """The first sheet that has a roster. An `exact` file is our own, in which nothing needs tidying."""
    found = [(sheet, *start) for sheet in sheets if (start := _start(sheet))]
    if not found:
        needed = " and ".join(column.title for column in roster_of(state).columns if column.needed)
        raise Invalid(f"No roster was found. It needs a row of headings, with {needed}, as the template has.")
    sheet, headings, rows = max(found, key=lambda one: _fits(one[1], state))
    table = _Table(sheet, headings, state, exact)
    drafts = list(islice(filter(None, map(table.draft, islice(rows, limits.ROWS))), CHARACTERS + 1))
    if len(drafts) > CHARACTERS:
        raise TooLarge(f"The roster is too long: a campaign holds at most {CHARACTERS:,} characters.")
    if next(rows, None):
        raise TooLarge(f"The roster is too long: the limit is {limits.ROWS:,} rows with anything in them.")
    if (
        not exact
        and len(drafts) > 1
        and match_key(drafts[-1].cells.get(NAME.field, "")) in ("total", "totals")
    ):
        table.warnings.append(f"{drafts.pop().place} was left out: it is a row of totals.")
    if not drafts:
        raise Invalid(f"There are no characters under the headings in row {headings.number}.")
    unread = [other.name for other, _, _ in found if other is not sheet]
    if unread:
        table.warnings.append(f"Only the sheet {shown(sheet.name)} was read, not {shown_all(unread)}.")
    return Reading(tuple(drafts), tuple(table.warnings))


def _start(sheet: Grid) -> tuple[Row, Iterator[Row]] | None:
    """The early row with the most headings, and the rows after it. A title may hold a heading's word too."""
    early = list(islice(sheet.rows, limits.ROWS_ABOVE_HEADINGS + 1))
    scores = [(sum(map(is_heading, row.cells)), any(map(NAME.goes_by, row.cells))) for row in early]
    if max(scores, default=(0, False)) < (1, True):
        return None
    index = scores.index(max(scores))
    return early[index], chain(early[index + 1 :], sheet.rows)


def _fits(headings: Row, state: State) -> bool:
    roster = roster_of(state)
    fields = {column.field for heading in headings.cells if (column := roster.column(heading, state))}
    return NAME.field in fields and bool(fields & roster.telltales)


class _Table:
    def __init__(self, sheet: Grid, headings: Row, state: State, exact: bool) -> None:
        self.sheet, self.headings, self.state, self.exact = sheet, headings, state, exact
        self.roster = roster_of(state)
        self.columns: Mapping[int, Column] = {
            index: column
            for index, heading in enumerate(headings.cells)
            if (column := self.roster.column(heading, state))
        }
        self.precedence = {
            index: self.roster.precedence(headings.cells[index], headings.cells) for index in self.columns
        }
        self.warnings: list[str] = []
        self.ignored: set[int] = set()
        self._require_this_game()
        self._require_each_once()

    def draft(self, row: Row) -> Draft | None:
        if row.cells == self.headings.cells or all(map(is_blank, row.cells)):
            return None
        cells: dict[str, list[str]] = {}
        for index, written in sorted(enumerate(row.cells), key=lambda cell: self.precedence.get(cell[0], 0)):
            text = csv_out.unguarded(written if self.exact else text_files.tidy(written))
            if not text:
                continue
            if column := self.columns.get(index):
                text = text if self.exact or column.lines else " ".join(text.split())
                entry = self.roster.entry(self.headings.cells[index], text, self.state)
                cells.setdefault(column.field, []).append(entry)
            else:
                self._ignore(row, index, text)
        if not cells:
            return None
        joined = {field: "\n".join(texts) for field, texts in cells.items()}
        return Draft(f"Row {row.number}", joined, (_MAY_HAVE_SLIPPED,) if self._overruns(row) else ())

    def _overruns(self, row: Row) -> bool:
        return self.sheet.may_slip and len(row.cells) > len(self.headings.cells)

    def _ignore(self, row: Row, index: int, text: str) -> None:
        heading = self.headings.cells[index].strip() if index < len(self.headings.cells) else ""
        if self._overruns(row) and not heading:
            raise Invalid(
                f"Row {row.number}, column {grid.letter(index)}: {shown(text)} is beyond the last heading. "
                "A cell that holds a comma or a semicolon needs quotation marks around it."
            )
        if index not in self.ignored:
            self.ignored.add(index)
            why = f"{shown(heading)} is not one of the roster's" if heading else "it has no heading"
            self.warnings.append(f"Column {grid.letter(index)} was left out: {why}.")

    def _require_this_game(self) -> None:
        if {column.field for column in self.columns.values()} & self.roster.telltales:
            return
        for other in ROSTERS.values():
            for column in other.own:
                if column.field in other.telltales and any(map(column.goes_by, self.headings.cells)):
                    raise Invalid(
                        f"That roster is for {other.game}, since it has {column.title}, "
                        f"and this campaign plays {self.roster.game}."
                    )

    def _require_each_once(self) -> None:
        for column in self.roster.columns:
            places = [grid.letter(index) for index, found in self.columns.items() if found is column]
            if column.needed and not places:
                seen = shown_all([heading for heading in self.headings.cells if heading.strip()])
                raise Invalid(f"The roster needs a {column.title} column. Its headings are {seen}.")
            if len(places) > 1 and not column.lines:
                raise Invalid(f"Columns {places[0]} and {places[1]} are both {column.title}. Keep one.")
