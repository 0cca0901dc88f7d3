"""A campaign file as a stream of JSON. Its size and depth are checked before any object is built."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

import ijson

from app.campaigns.files import format
from app.importers.text_files import marked_encoding
from app.rules import limits
from app.rules.refusal import Invalid, TooLarge

MOST_VALUES = 2_000_000  # in one command, which may be a whole roster
_CHUNK = 64 * 1024
_LONGEST_VALUE = 1024 * 1024
_MOST_FIELDS = 100
_OPENING, _CLOSING = ("start_map", "start_array"), ("end_map", "end_array")

NOT_OURS = "That is not a Concede campaign file. Use one that a campaign's Export made."
_CUT = "The file is cut short. Download or copy it again."


def heading(path: Path) -> format.Json:
    """The file's own fields, with an empty list or object for each that holds one."""
    with path.open("rb") as file:
        text = _Utf8(file)
        try:
            return _heading(text)
        except (ijson.JSONError, UnicodeDecodeError) as error:
            if text.ended:
                raise Invalid(_CUT if text.values else "The file is empty.", "cut_file") from None
            reason = str(error.args[0]).partition("\n")[0] if isinstance(error.args[0], str) else "bad text"
            damaged = f"The file is damaged within its first {file.tell():,} bytes: {reason.rstrip('.')}."
            raise Invalid(damaged if text.values else NOT_OURS) from None


def commands(path: Path) -> Iterator[Any]:
    return items(path, "commands")


def items(path: Path, field: str) -> Iterator[Any]:
    """Only for a file whose `heading` has been read."""
    with path.open("rb") as file:
        text = _Utf8(file, guarded=False)
        yield from ijson.items(text, f"{field}.item", use_float=True, buf_size=_CHUNK)


def is_longer(path: Path, most: int) -> bool:
    """Whether it has more bytes than this, its pictures aside."""
    rest, depth, field, read = path.stat().st_size, 0, "", 0
    with path.open("rb") as file, suppress(ijson.JSONError, UnicodeDecodeError, Invalid):
        text, besides = _Utf8(file), 0
        for kind, value in ijson.basic_parse(text, use_float=True, buf_size=_CHUNK):
            text.values += 1
            depth += (kind in _OPENING) - (kind in _CLOSING)
            if depth == 1 and kind == "map_key":
                field = value
            step, read = file.tell() - read, file.tell()
            if field == "pictures":
                rest -= step
            else:
                besides += step
            if rest <= most or besides > most:
                break
    return rest > most


def _heading(text: "_Utf8") -> format.Json:
    fields: format.Json = {}
    depth, field, since = 0, "", 0
    for kind, value in ijson.basic_parse(text, use_float=True, buf_size=_CHUNK):
        text.values += 1
        if kind in _CLOSING:
            depth -= 1
            continue
        if depth <= 2:
            since = text.values
            if depth == 0 and kind != "start_map":
                raise Invalid(NOT_OURS)
            if depth == 1 and kind == "map_key":
                field = value
            elif depth == 1:
                _note(fields, field, {"start_map": {}, "start_array": []}.get(kind, value))
        elif text.values - since > MOST_VALUES:
            raise TooLarge(f"One command in the file holds more than {MOST_VALUES:,} values.")
        if kind in _OPENING:
            depth += 1
            if depth > limits.JSON_DEPTH:
                raise Invalid(f"The file is nested too deeply: the limit is {limits.JSON_DEPTH} levels.")
    return fields


def _note(fields: format.Json, field: str, value: object) -> None:
    if field in fields or len(fields) >= _MOST_FIELDS or (field == "format" and value != format.FORMAT):
        raise Invalid(NOT_OURS)
    fields[field] = value
    version = fields.get("version")
    if "format" in fields and isinstance(version, int | float) and version > format.VERSION:
        raise Invalid(
            f"The file is in format version {version}, from a newer Concede. "
            f"This one reads version {format.VERSION}: upgrade it first.",
            "newer_format",
        )


class _Utf8:
    """The file's bytes as UTF-8, whatever it was saved as."""

    def __init__(self, file: BinaryIO, guarded: bool = True) -> None:
        self.values = 0  # how many the parser has found
        self.ended = False
        self._file = file
        self._guarded = guarded
        self._encoding = marked_encoding(file.read(16)) or "UTF-8"
        self._decoder = codecs.getincrementaldecoder(self._encoding)()
        self._values_then = self._in_this_value = self._spaces = 0
        file.seek(0)

    def read(self, size: int) -> bytes:
        while size and (data := self._file.read(size)):
            text = self._decode(data)
            self._spaces = self._spaces + len(text) if text.isspace() else 0
            if self._spaces > 2 * limits.NOTES:  # padding, as no text is that long
                continue
            if self._guarded:
                self._require_progress(len(data))
            if text:
                return text.encode()
        self.ended = size > 0
        return b""

    def _decode(self, data: bytes) -> str:
        try:
            text = self._decoder.decode(data)
        except UnicodeError:
            broken = (
                f"The file is not {self._encoding} text throughout. Save it as UTF-8, or export it again."
            )
            raise Invalid(broken if data.lstrip().startswith(b"{") or self.values else NOT_OURS) from None
        return text.removeprefix("\ufeff") if self._file.tell() == len(data) else text

    def _require_progress(self, size: int) -> None:
        """The parser keeps an unfinished value whole, and reads it again with every chunk."""
        self._in_this_value = self._in_this_value + size if self.values == self._values_then else 0
        self._values_then = self.values
        if self._in_this_value > _LONGEST_VALUE:
            raise TooLarge("The file holds a text of more than 1 MB.")
