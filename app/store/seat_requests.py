"""Requests for a seat. They are no part of the log, and hold only the hash of the asker's token."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from app.rules.values import Id, Value
from app.store.tables import CAMPAIGN, SeatRequest

Status = Literal["waiting", "let_in", "refused", "expired"]

_REQUEST = SeatRequest.__table__


class RequestRow(Value):
    campaign_id: str
    id: Id
    seat: Id
    code: str
    token_hash: str
    caller: str
    at: float
    status: Status


def of_campaign(connection: Connection, campaign: str) -> list[RequestRow]:
    return _rows(connection, _REQUEST.c.campaign_id == campaign)


def made_with(connection: Connection, campaign: str, token_hashes: Collection[str]) -> list[RequestRow]:
    return _rows(connection, _REQUEST.c.campaign_id == campaign, _REQUEST.c.token_hash.in_(token_hashes))


def waiting(connection: Connection, campaigns: Collection[str], since: float) -> list[RequestRow]:
    unanswered = (_REQUEST.c.status == "waiting", _REQUEST.c.at > since)
    return _rows(connection, _REQUEST.c.campaign_id.in_(campaigns), *unanswered)


def lock_invite(connection: Connection, invite: str) -> bool:
    """Whether it still stands. Until this transaction ends, no other server asks by it or replaces it."""
    standing = (CAMPAIGN.c.invite == invite, ~CAMPAIGN.c.deleted)
    return bool(connection.execute(update(CAMPAIGN).where(*standing).values(name=CAMPAIGN.c.name)).rowcount)


def add(connection: Connection, request: RequestRow) -> None:
    connection.execute(insert(_REQUEST).values(vars(request)))


def settle(connection: Connection, request: RequestRow, status: Status) -> bool:
    """False if it has been answered or has ended meanwhile."""
    still_waiting = (_REQUEST.c.token_hash == request.token_hash, _REQUEST.c.status == "waiting")
    return bool(connection.execute(update(_REQUEST).where(*still_waiting).values(status=status)).rowcount)


def drop(connection: Connection, requests: Collection[RequestRow]) -> None:
    hashes = [one.token_hash for one in requests]
    connection.execute(delete(_REQUEST).where(_REQUEST.c.token_hash.in_(hashes)))


def drop_all_but_let_in(connection: Connection, campaign: str) -> None:
    not_in = (_REQUEST.c.campaign_id == campaign, _REQUEST.c.status != "let_in")
    connection.execute(delete(_REQUEST).where(*not_in))


def _rows(connection: Connection, *conditions: ColumnElement[bool]) -> list[RequestRow]:
    """Oldest first."""
    found = connection.execute(select(_REQUEST).where(*conditions).order_by(_REQUEST.c.at, _REQUEST.c.id))
    return [RequestRow(**row) for row in found.mappings()]
