"""Bytes as text, in the encodings that people's programs save."""

import json
import math
import re
import unicodedata

from charset_normalizer import from_bytes

from app.rules.refusal import Invalid

# What Excel's plain "CSV" is saved in, by the language of Windows.
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gbk": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "mac_roman": "Western European, on an old Mac",
}
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_ODD_SPACES = re.compile("[\u00a0\u2007\u202f]")
_CODE_FENCE = re.compile(r"\s*```\w*\r?\n(.*)```", re.DOTALL)
_REMEDY = "choose another code page, or save the file as UTF-8 (in Excel, “CSV UTF-8”)"


def decode(data: bytes, warnings: list[str], code_page: str | None = None) -> str:
    """A short file cannot show which code page it is in, so only one is tried: Western, unless told."""
    if code_page not in (None, *CODE_PAGES):
        raise Invalid(f"The code page is one of: {', '.join(CODE_PAGES)}.")
    tried = _UNICODE if b"\0" in data else ["utf_8", code_page or "cp1252"]
    # Its ranking is for prose: it finds "Frail −1" messy, and would rather read "Frail âˆ’1".
    matches = from_bytes(data, cp_isolation=tried, threshold=math.inf, preemptive_behaviour=False)
    found = min(matches, key=lambda match: match.encoding in CODE_PAGES, default=None)
    if found is None:
        raise Invalid(f"The file is not text that can be read. If it is whole, {_REMEDY}.")
    if found.encoding in CODE_PAGES:
        read_as = f"{CODE_PAGES[found.encoding]} ({found.encoding})"
        warnings.append(
            f"The file is not Unicode, and was read as {read_as}. If letters look wrong, {_REMEDY}."
        )
    return str(found).lstrip("\ufeff")


def marked_encoding(start: bytes) -> str | None:
    """The encoding that a JSON file's first bytes show, if any."""
    found = json.detect_encoding(start)
    return None if found == "utf-8" else found.upper().removesuffix("-SIG")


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
