"""The state at any moment: the nearest snapshot, and the log from there."""

from collections.abc import Iterator

from sqlalchemy import Connection

from app.rules.engine.log import Transition, replay
from app.rules.rulesets import RULESETS
from app.rules.state import State
from app.store import log, snapshots


def state_at(
    connection: Connection, campaign: str, ruleset: str, seq: int, known: State | None = None
) -> State:
    """After the last whole command at or before `seq`. An earlier state that is `known` can save the work."""
    state, passages = _base_and_log(connection, campaign, ruleset, seq, seq, known)
    for passage in passages:
        state = passage.after
    return state


def passages(
    connection: Connection, campaign: str, ruleset: str, after: int, until: int
) -> Iterator[Transition]:
    """Each whole command that ends after one `seq` and by another, with the states that it went through."""
    _, found = _base_and_log(connection, campaign, ruleset, after, until, None)
    return (passage for passage in found if passage.entry.last_seq > after)


def lost_snapshots(connection: Connection, campaign: str, ruleset: str) -> list[State]:
    """Those that are due since the last usable one: all of them, after an upgrade."""
    head = log.head(connection, campaign) or 0
    last = snapshots.latest(connection, campaign, ruleset, 0, head)
    since = last.seq if last else 0
    if since // snapshots.EVERY == head // snapshots.EVERY:
        return []
    found = passages(connection, campaign, ruleset, since, head)
    return [passage.after for passage in found if snapshots.is_due(passage.before, passage.after)]


def _base_and_log(
    connection: Connection, campaign: str, ruleset: str, start: int, until: int, known: State | None
) -> tuple[State, Iterator[Transition]]:
    """A state at or before `start`, and the log from there. It starts earlier if an undo needs that."""
    while True:
        base = known if known and known.seq <= start else RULESETS[ruleset].blank()
        if start - base.seq >= snapshots.EVERY or not base.seq:
            base = snapshots.latest(connection, campaign, ruleset, base.seq, start) or base
        undone = log.undone_between(connection, campaign, base.seq, until)
        if not undone or min(undone) > base.seq:
            return base, replay(base, log.entries(connection, campaign, base.seq, until), undone)
        start = min(undone) - 1
