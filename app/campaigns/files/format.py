"""The shape of a campaign file, and the chain of checksums that shows it is complete and unaltered."""

import hashlib
import json
from typing import Any
from unicodedata import normalize

from app.rules.engine.event import Event
from app.rules.engine.log import Entry
from app.rules.values import Value

FORMAT = "concede-campaign"
VERSION = 1
PAIRS = "pairs"  # a mapping's order can matter, and programs that re-save JSON sort an object's keys

Json = dict[str, Any]

_SCALARS = frozenset({str, int, bool, type(None)})
_canonical = json.JSONEncoder(
    sort_keys=True, ensure_ascii=False, check_circular=False, separators=(",", ":")
).encode


def command_of(entry: Entry) -> Json:
    return {
        "seq": entry.seq,
        "type": entry.type,
        "seat": entry.seat,
        "character": entry.character,
        "at": int(entry.at) if float(entry.at).is_integer() else entry.at,
        "events": [event_of(event) for event in entry.events],
    }


def event_of(event: Event) -> Json:
    return {"type": event.type, "data": _plain(event)}


def first_check(ruleset: str) -> str:
    return next_check(FORMAT, ruleset)


def next_check(previous: str, command: object) -> str:
    """A checksum detects accidents and edits, but not forgery: anyone can compute it."""
    text = normalize("NFC", previous + _canonical(command))  # some editors re-spell accents as they save
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def with_mappings(data: Any) -> Any:
    """A file's JSON as events read it."""
    if isinstance(data, list):
        return [with_mappings(one) for one in data]
    if not isinstance(data, dict):
        return data
    pairs = data.get(PAIRS)
    is_mapping = isinstance(pairs, list) and all(map(_is_pair, pairs))
    return {key: with_mappings(one) for key, one in (data[PAIRS] if is_mapping else data.items())}


def _is_pair(pair: object) -> bool:
    return isinstance(pair, list) and len(pair) == 2 and isinstance(pair[0], str)


def _plain(value: object) -> object:
    if isinstance(value, Value):
        return {field: one if type(one) in _SCALARS else _plain(one) for field, one in vars(value).items()}
    if isinstance(value, tuple):
        return [one if type(one) in _SCALARS else _plain(one) for one in value]
    if isinstance(value, dict):
        return {PAIRS: [_plain(pair) for pair in value.items()]}
    return value
