"""The GM's note belongs to a negotiation, so it outlasts a ruling that is undone and told again."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from app.rules.core.ruling_notes import RulingNoted
from app.rules.engine.event import read_event
from app.store import history
from app.store.tables import EVENT, Ruling

_RULING = Ruling.__table__


class NegotiationEnd(NamedTuple):
    """Where a ruling was made, and which offer and conflict it belongs to."""

    seq: int
    offer: str
    conflict_seq: int
    ruleset: str


def note_before_undo(connection: Connection, campaign: str, end: NegotiationEnd) -> RulingNoted | None:
    """The latest note on this negotiation, if it has been told before."""
    earlier = (_RULING.c.campaign_id == campaign, _RULING.c.seq < end.seq)
    since = max(end.conflict_seq, connection.scalar(select(func.max(_RULING.c.seq)).where(*earlier)) or 0)
    rows = connection.execute(
        select(EVENT.c.type, EVENT.c.data)
        .where(EVENT.c.campaign_id == campaign, EVENT.c.seq > since, EVENT.c.type == RulingNoted.type)
        .order_by(EVENT.c.seq.desc())
    ).all()
    for noted in (read_event(*row) for row in rows):
        if isinstance(noted, RulingNoted) and since < noted.ruling < end.seq:
            then = history.state_at(connection, campaign, end.ruleset, noted.ruling - 1).play.concession
            if then and then.offer.id == end.offer:
                return noted
    return None
