"""Snapshots keep loading and replay independent of a campaign's age."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, delete, insert, select

from app import rules
from app.rules.rulesets import RULESETS
from app.rules.state import State
from app.store.tables import SNAPSHOT

EVERY = 200  # events


def is_due(before: State, after: State) -> bool:
    return before.seq // EVERY != after.seq // EVERY


def save(connection: Connection, campaign: str, *states: State) -> None:
    for state in states:
        connection.execute(
            delete(SNAPSHOT).where(SNAPSHOT.c.campaign_id == campaign, SNAPSHOT.c.seq == state.seq)
        )
        row = {"campaign_id": campaign, "seq": state.seq, "version": _version(), "state": dump(state)}
        connection.execute(insert(SNAPSHOT), row)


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
    except ValidationError:  # a damaged one costs only time
        return None


def read(ruleset: str, stored: str) -> State:
    return _adapter(ruleset).validate_json(stored)


def dump(state: State) -> str:
    return _adapter(state.table.ruleset).dump_json(state).decode()


@cache
def _adapter(ruleset: str) -> TypeAdapter[State]:
    generic: Any = State
    return TypeAdapter(generic[RULESETS[ruleset].own])


@cache
def _version() -> str:
    """Any change to the rules' code may change what a state looks like."""
    sources = sorted(Path(rules.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]
