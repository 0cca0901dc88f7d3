"""Reading a character file of any kind, recognised by its content and never by its name."""

import re

from app.importers import delimited, limits, roster_out, spreadsheet, text_files, workbook
from app.importers.cells import shown
from app.importers.columns import PLAYER, UNCLAIMED
from app.importers.drafts import Draft, Reading
from app.importers.fari import drafting
from app.importers.fari import file as fari_file
from app.importers.rosters import roster_of, takes_fari
from app.rules.refusal import Invalid, TooLarge
from app.rules.state import Role, Seat, State
from app.rules.values import match_key

_JSON = re.compile(r'\s*(?://.*\n)?(?:\{\s*["}]|\[\s*[\[\]{"\d]|\{\s*$)')
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one with a password",
    b"PK\x03\x04": "a workbook or a zip file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"<": "a web page or XML",
}


def read(data: bytes, state: State, actor: Seat, owner: str = "", code_page: str | None = None) -> Reading:
    """`owner` is who gets the characters that the file gives to nobody: a seat's id, or UNCLAIMED."""
    reading = _read(data, state, code_page)
    return reading.but(drafts=tuple(_seated(draft, state, actor, owner) for draft in reading.drafts))


def other_kind(data: bytes) -> str | None:
    """What a file is, if its first bytes show that it is not text of ours."""
    return next((kind for start, kind in _OTHER_KINDS.items() if data.startswith(start)), None)


def _read(data: bytes, state: State, code_page: str | None) -> Reading:
    if len(data) > limits.FILE:
        raise TooLarge(f"A character file can be at most {limits.FILE_MEGABYTES} MB.")
    if data.startswith(b"PK\x03\x04"):
        return spreadsheet.read(workbook.read(data), state)
    if kind := other_kind(data):
        raise Invalid(f"That is {kind}. Save the roster as CSV, or as .xlsx with no password.")
    warnings: list[str] = []
    text = text_files.unfenced(text_files.decode(data, warnings, code_page))
    if not text or text.isspace():
        raise Invalid("The file is empty.")
    if _JSON.match(text):
        saved = fari_file.read(text)
        if not takes_fari(state):
            raise Invalid(
                f"That file is from Fari, for Fate, and this campaign plays {roster_of(state).game}."
            )
        reading = drafting.read(saved, state)
    else:
        sheet = delimited.read(text, spreadsheet.is_heading)
        reading = spreadsheet.read([sheet], state, exact=roster_out.is_ours(data, state))
    read_as = (code_page or "cp1252") if warnings else None
    return reading.but(warnings=(*warnings, *reading.warnings), code_page=read_as)


def _seated(draft: Draft, state: State, actor: Seat, owner: str) -> Draft:
    """The draft with a seat's id in place of its player's name."""
    name = draft.cells.get(PLAYER.field, "")
    seats = [seat for seat in state.table.seats.values() if seat.role is not Role.SPECTATOR]
    named = [seat.id for seat in seats if match_key(seat.name) == match_key(name)]
    warning = None
    if not name:
        seat = owner
    elif not actor.is_gm:
        seat = owner
        warning = None if actor.id in named else f"This will be your character, not {shown(name)}'s."
    elif len(named) == 1:
        seat = named[0]
    elif match_key(name) in (UNCLAIMED, "gm"):
        seat = UNCLAIMED if match_key(name) == UNCLAIMED else actor.id
    else:
        seat = UNCLAIMED
        who = "More than one player" if named else "No player here"
        warning = f"{who} is called {shown(name)}, so this character will wait to be claimed."
    warnings = (*draft.warnings, warning) if warning else draft.warnings
    return draft.but(cells={**draft.cells, PLAYER.field: seat}, warnings=warnings)
