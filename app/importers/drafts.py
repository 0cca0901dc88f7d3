"""Characters not yet imported. Whatever the file, a draft is a row of text that a person can correct."""

from collections.abc import Mapping

from app.rules.values import Value


class Draft(Value):
    place: str  # where it came from, such as "Row 3"
    cells: Mapping[str, str]  # by field. Under `seat` is a seat's id, or UNCLAIMED
    warnings: tuple[str, ...] = ()


class Reading(Value):
    drafts: tuple[Draft, ...]
    warnings: tuple[str, ...] = ()  # about the file as a whole
    code_page: str | None = None  # what the file was read as, if it was not Unicode
