"""Bytes as text, in the encodings that people's programs save."""

import codecs
import re
import unicodedata

from app.rules.refusal import Invalid

_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",  # before UTF-16, whose mark begins the same way
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}
_ANOTHER_ALPHABET = re.compile(rb"[\x80-\xff]{4}")
_ODD_SPACES = re.compile("[\u00a0\u2007\u202f]")
_CODE_FENCE = re.compile(r"\s*```\w*\r?\n(.*)```", re.DOTALL)
_SAVE_AS_UTF8 = "Save it as UTF-8 (in Excel, “CSV UTF-8”)"


def decode(data: bytes, warnings: list[str]) -> str:
    """By its mark, else as UTF-8, else as Windows-1252. Detectors guess wrong on short files."""
    encoding = marked_encoding(data)
    try:
        return data.decode(encoding or "UTF-8").lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if encoding:
            raise Invalid(f"The file is {encoding} text that is broken at byte {error.start:,}.") from None
    try:
        text = data.decode("Windows-1252")
    except UnicodeDecodeError:
        raise Invalid(f"The file is not text that can be read. {_SAVE_AS_UTF8} or as .xlsx.") from None
    if _ANOTHER_ALPHABET.search(data) or _holds_utf8(data):
        warnings.append(f"The file was read as Windows-1252, and some letters look wrong. {_SAVE_AS_UTF8}.")
    return text


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a file's first bytes give away, if they do."""
    return next((name for mark, name in _MARKS.items() if start.startswith(mark)), _unmarked(start))


def unfenced(text: str) -> str:
    """Without the code fence that text copied from a chat has around it."""
    fenced = _CODE_FENCE.fullmatch(text.rstrip())
    return fenced[1] if fenced else text


def tidy(text: str) -> str:
    """The text without differences that nobody can see: kinds of space, line end and accent."""
    text = _ODD_SPACES.sub(" ", unicodedata.normalize("NFC", text))
    return plain_line_ends(text).strip().strip("\u200b\ufeff").strip()


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _unmarked(data: bytes) -> str | None:
    """UTF-16 with no mark shows itself by the zero half of each Latin letter."""
    start = data[:16]
    if len(start) == 16 and not any(start[1::2]) and all(start[::2]):
        return "UTF-16-LE"
    if len(start) == 16 and not any(start[::2]) and all(start[1::2]):
        return "UTF-16-BE"
    return None


def _holds_utf8(data: bytes) -> bool:
    return not data.decode(errors="ignore").isascii()
