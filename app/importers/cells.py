"""What people write in a cell: a number, or a list of things with numbers beside them."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

from app.rules import limits
from app.rules.refusal import Invalid

Warn = Callable[[str], None]

SIGN = "[-+−–—‐‑‒＋－]"
_MINUS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,20})?(?:e[-+]?\d{1,2})?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?\d{1,3}[.,]\d{3}")

QUOTED = r'"[^"]*(?:""[^"]*)*"'
_LIST_MARKS = re.compile(
    rf"(?<![^\s;,:]){QUOTED}(?![^\s;,:(\[])|\({QUOTED}\)|\([^()\n]*\)|\[[^\[\]\n]*\]|[;,\n；，、]"
)
_BULLET = re.compile(r"^(?:[•·▪◦]\s*|[-*–]\s+(?=\D))")
_NEEDS_QUOTES = re.compile(rf'[;,；，、:="()\[\]\d]|^[•·▪◦*]|^{SIGN}|{SIGN}$| {SIGN}|[^\S ]|  |^ | $')
_LONGEST_ENTRY = 3 * limits.NAME

_RATING = rf"(?:(?i:grade) ?:? ?)?(?P<rating>(?:{SIGN} ?)?\d+(?:\.0+)?)"
_RATED = [
    re.compile(rf"(?P<name>.+?) ?[(\[] ?{_RATING} ?[)\]]"),
    re.compile(rf"(?P<name>.+?)(?: ?[:=] ?| {SIGN} (?={SIGN})| |(?={SIGN})){_RATING}"),
    re.compile(rf"[(\[] ?{_RATING} ?[)\]]:? ?(?P<name>.+)"),
    re.compile(rf"{_RATING}(?: ?: ?| {SIGN} | )(?P<name>.+)"),
]
_SIGNED_NUMBER = re.compile(rf"(?<![^\s(\[]){SIGN}\d")

# What a formula that failed leaves in its cell, in the languages of Excel, LibreOffice and Google Sheets.
SPREADSHEET_ERROR = re.compile(
    r"^(?:#(?:REF|RIF|BEZUG|ADR|VERW|ССЫЛКА|VALUE|VALEUR|VALORE?|WERT|ARG|WAARDE|ЗНАЧ|NULL?|NUM|NOMBRE|ZAHL"
    r"|SPILL|CALC|ERROR|¡\w+|[¡\w]+/0)!|#¿?\w+\?|#N/[AD]|#NV|#Н/Д|Err:5\d\d)(?=:?$)",
    re.MULTILINE,
)
FORMULA = re.compile(r"^=[^\n]{0,200}?(?:[A-Z]\$?\d|[A-Z]\().*", re.MULTILINE)


class Unreadable(Exception):
    """Why some text cannot be read. `value` is the part of the cell at fault, if not all of it."""

    def __init__(self, reason: str, value: str | None = None) -> None:
        self.reason = reason
        self.value = value


def shown(value: str) -> str:
    """A value, short and printable enough to stand in a sentence."""
    text = "".join(c if c.isprintable() else " " if c.isspace() else "�" for c in value[:80])
    return f"“{text}{'…' if len(value) > 80 else ''}”"


def shown_all(values: Sequence[str]) -> str:
    rest = f" and {len(values) - 12:,} more" if len(values) > 12 else ""
    return ", ".join(map(shown, values[:12])) + rest


def is_blank(text: str) -> bool:
    return not text.strip(" \t\n-–—")


def number(text: str) -> int:
    plain = unicodedata.normalize("NFKC", text[:60]).translate(_MINUS).strip()
    plain = re.sub(r"^([-+]) ", r"\1", plain)
    if _THOUSANDS_OR_DECIMALS.fullmatch(plain):
        raise Unreadable("That could be thousands or decimals. Write it with digits alone.")
    if len(text) > 60 or not _NUMBER.fullmatch(plain):
        raise Unreadable("Write a whole number, such as 3 or -1.")
    value = Decimal(plain.replace(",", "."))
    if value != int(value):
        raise Unreadable("Write a whole number, with no fraction.")
    return int(value)


def split(text: str, separators: str = ";；\n") -> list[str]:
    """The entries of a list. A separator within brackets or quotation marks is part of its entry."""
    entries = []
    for count, piece in enumerate(_pieces(text, separators)):
        if not is_blank(piece):
            entries.append(_BULLET.sub("", piece.strip()))
        if len(entries) > limits.ON_SHEET or count > 4 * limits.ON_SHEET:  # or too many empty ones
            raise Unreadable(f"That is too many: the limit is {limits.ON_SHEET} on a sheet.")
    return entries


def split_at_commas(text: str) -> list[str]:
    return split(text, ",，、")


def _pieces(text: str, separators: str) -> Iterator[str]:
    start = 0
    for mark in _LIST_MARKS.finditer(text):
        if mark[0] in separators:
            yield text[start : mark.start()]
            start = mark.end()
    yield text[start:]


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def listed(name: str) -> str:
    """A name as it is written in a list: in quotation marks if any of it could be read as something else."""
    return quoted(name) if _NEEDS_QUOTES.search(name) else name


def unlisted(text: str) -> str:
    """Undo `listed`. Quotation marks that `listed` would not have added are part of the name."""
    text = text.strip()
    inner = text[1:-1].replace('""', '"')
    return inner if is_quoted(text) and _NEEDS_QUOTES.search(inner) else text


def is_quoted(text: str) -> bool:
    return bool(re.fullmatch(QUOTED, text))


def one_line(entry: str) -> str:
    """An entry that is a name and a few details, with single spaces outside its quotation marks."""
    if len(entry) > _LONGEST_ENTRY:
        raise Unreadable(f"That is too long: the limit for a name is {limits.NAME} characters.", entry)
    return re.sub(rf"({QUOTED})|\s+", lambda found: found[1] or " ", entry)


def rated(entry: str) -> tuple[str, int] | None:
    """The name and number in `Tracking +2`, `Tracking (2)`, `Tracking: 2` or `+2 Tracking`."""
    entry = one_line(entry)
    found = next((match for form in _RATED if (match := form.fullmatch(entry))), None)
    if found is None:
        return None
    name, rating = found["name"], found["rating"]
    if re.match(r"[-–—‐‑‒] ", rating) and not re.search(r"[(\[:]", entry.replace(name, "", 1)):
        raise Unreadable("That dash could be a minus or not. Write the sign against its number.", entry)
    if not is_quoted(name) and _SIGNED_NUMBER.search(name):
        raise Unreadable("That has two numbers. Put a semicolon between one entry and the next.", entry)
    with errors_about(entry):
        return unlisted(name), number(rating)


@contextmanager
def errors_about(entry: str) -> Iterator[None]:
    """Name this entry of a list in any `Unreadable` that is raised."""
    try:
        yield
    except Unreadable as problem:
        raise Unreadable(problem.reason, entry) from None
    except Invalid as refusal:
        raise Unreadable(refusal.detail, entry) from None
