"""Subscribing a browser to a seat's notifications. `browser` tells apart those that hold one token."""

import time
from contextlib import suppress
from functools import partial

from app.campaigns import tokens
from app.campaigns.pushing import keys
from app.campaigns.seat_session import SeatSession
from app.rules import limits
from app.rules.refusal import Invalid
from app.rules.values import Value
from app.store import push
from app.store.errors import Clash


class PushStatus(Value):
    public_key: str  # the `applicationServerKey` to subscribe with
    subscribed: bool  # the caller's own browser


async def status(visit: SeatSession, browser: str) -> PushStatus:
    database = visit.live.database
    own = await database.read(push.subscription, tokens.hashed(visit.token), browser)
    return PushStatus(keys.public_key(await keys.private_key(database)), own is not None)


async def subscribe(
    visit: SeatSession, browser: str, endpoint: str, p256dh: str, auth: str, site: str
) -> None:
    """It ends with the seat's token. `site` is where the browser sees this server."""
    if not visit.live.pushes.allows(endpoint):
        raise Invalid(
            "This browser's push service is not one that this server posts to. "
            "Use Chrome, Edge, Firefox or Safari, or ask the host to allow it.",
            "unknown_push_service",
        )
    if not keys.is_public_key(p256dh):
        raise Invalid("`p256dh` must be an uncompressed P-256 public key, in base64url.")
    if not keys.is_auth_secret(auth):
        raise Invalid("`auth` must be 16 bytes, in base64url.")
    new = push.PushSubscription(
        token_hash=tokens.hashed(visit.token),
        browser=browser,
        campaign_id=visit.campaign,
        seat=visit.seat.id,
        endpoint=endpoint,
        p256dh=p256dh,
        auth=auth,
        site=site,
        at=time.time(),
    )
    with suppress(Clash):  # the token has just ended, or another of its pages got there first
        await visit.live.database.write(
            visit.campaign, partial(push.subscribe, new=new, most=limits.SUBSCRIPTIONS)
        )


async def unsubscribe(visit: SeatSession, browser: str) -> None:
    write = partial(push.unsubscribe, token_hash=tokens.hashed(visit.token), browser=browser)
    await visit.live.database.write(visit.campaign, write)
