"""Snapshots keep loading and replay independent of a campaign's age."""

import zlib
from base64 import b64decode, b64encode
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json
from sqlalchemy import Connection, delete, insert, select

from app.rules.rulesets import RULESETS
from app.rules.state import State
from app.rules.values import Value
from app.store.inserts import Write
from app.store.sources import source_hash
from app.store.tables import SNAPSHOT

EVERY = 200  # events
_COMPRESSED_FROM = 250_000  # bytes


def is_due(before: State, after: State) -> bool:
    return before.seq // EVERY != after.seq // EVERY


def saving(campaign: str, state: State) -> Write:
    """Serialises the state now, so that the writer's thread, which all campaigns share, only stores it."""
    row = {"campaign_id": campaign, "seq": state.seq, "version": _version(), "state": dump(state)}

    def write(connection: Connection) -> None:
        connection.execute(
            delete(SNAPSHOT).where(SNAPSHOT.c.campaign_id == campaign, SNAPSHOT.c.seq == state.seq)
        )
        connection.execute(insert(SNAPSHOT), row)

    return write


def save(connection: Connection, campaign: str, *states: State) -> None:
    for state in states:
        saving(campaign, state)(connection)


def latest(connection: Connection, campaign: str, ruleset: str, after: int, until: int) -> State | None:
    stored = connection.scalar(
        select(SNAPSHOT.c.state)
        .where(SNAPSHOT.c.campaign_id == campaign, SNAPSHOT.c.seq > after, SNAPSHOT.c.seq <= until)
        .where(SNAPSHOT.c.version == _version())
        .order_by(SNAPSHOT.c.seq.desc())
        .limit(1)
    )
    try:
        return read(ruleset, stored) if stored else None
    except (ValueError, zlib.error):  # a damaged one costs only time
        return None


def read(ruleset: str, stored: str) -> State:
    is_plain = stored.startswith("{")
    return _adapter(ruleset).validate_json(stored if is_plain else zlib.decompress(b64decode(stored)))


def dump(state: State) -> str:
    """JSON. A large one is compressed, since other campaigns' commits wait while it is written."""
    text = _json_in_pieces(state)
    return (text if len(text) < _COMPRESSED_FROM else b64encode(zlib.compress(text, level=1))).decode()


def _json_in_pieces(value: object) -> bytes:
    """A character or a sheet at a time. One `to_json` of a whole state holds the GIL until it is done."""
    if isinstance(value, Value):
        members = [(name, _json_in_pieces(one)) for name, one in vars(value).items()]
    elif isinstance(value, dict):
        members = [(str(key), to_json(one)) for key, one in value.items()]
    else:
        return to_json(value)
    return b"{%b}" % b",".join([b"%b:%b" % (to_json(name), text) for name, text in members])


@cache
def _adapter(ruleset: str) -> TypeAdapter[State]:
    generic: Any = State
    return TypeAdapter(generic[RULESETS[ruleset].own])


def _version() -> str:
    """Any change to the rules' code may change what a state looks like."""
    return source_hash("rules/**/*.py")
