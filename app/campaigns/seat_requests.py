"""Asking for a seat back from the invite, and the GM's answer.

The asker is given a token that opens nothing. Letting them in adds its hash to the seat, so no secret is
ever handed to whoever shows a request's id or code.
"""

import time
from collections import Counter
from collections.abc import Sequence

from pydantic import Field
from sqlalchemy import Connection

from app.campaigns import commands, seating, tokens
from app.campaigns.cached_campaign import CachedCampaign
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.commands import CommandRequest
from app.campaigns.seat_session import SeatSession
from app.rules import limits
from app.rules.core.seats import AddDevice
from app.rules.engine.command import Form
from app.rules.refusal import AgainstRules, Refusal, Unknown
from app.rules.state import Seat
from app.rules.values import Id, Name, Value
from app.store import access
from app.store import seat_requests as stored
from app.store.errors import Clash
from app.store.seat_requests import RequestRow, Status
from app.views.seat_requests import SeatRequests, seat_requests

_LIFETIME = limits.SEAT_REQUEST_HOURS * 3600
_ONE_PUSH_SECONDS = 600  # requests that follow one another sooner notify the GM once
_ENDED = "That request has expired or has been answered. They can ask again from the invite."


class SeatWanted(Form):
    seat: Id


class SeatAnswer(Form):
    let_in: bool
    code: Name | None = Field(None, description="From the asker's screen. Needed to open a GM's seat.")


class NewSeatRequest(Value):
    campaign: str
    id: Id
    code: str
    token: str


class Progress(Value):
    """How a request stands, for whoever made it. Of one that has ended, nothing more may be known."""

    status: Status
    seat: Seat | None = None
    code: str | None = None
    invitation: seating.Invitation | None = None
    invite: str | None = None


async def ask(
    library: CampaignCache, invite: str, seat: Id, address: str, held: Sequence[str] = ()
) -> NewSeatRequest:
    """It takes the place of any request that was made with one of the `held` tokens."""
    live = await seating.invited_to(library, invite)
    if seat not in live.state.table.seats:
        raise Unknown("seat")
    name = live.state.table.seats[seat].name
    id, token, now = tokens.new_id(), tokens.new_secret(), time.time()
    caller, earlier = tokens.hashed(f"{invite} {address}"), set(map(tokens.hashed, held))
    new = RequestRow(live.id, id, seat, "", tokens.hashed(token), caller, now, "waiting")
    is_news = False

    def write(connection: Connection) -> None:
        nonlocal new, is_news
        if not stored.lock_invite(connection, invite):
            raise Unknown(seating.OLD_INVITE)
        before = stored.of_campaign(connection, live.id)
        over = [one for one in before if one.at <= now - _LIFETIME or one.token_hash in earlier]
        new = new.but(code=_unused_code(before))
        is_news = not any(one.status == "waiting" and one.at > now - _ONE_PUSH_SECONDS for one in before)
        waiting = [one for one in before if one.status == "waiting" and one not in over]
        stored.drop(connection, [*over, *_crowded_out(waiting, new)])
        stored.add(connection, new)

    await live.database.write(live.id, write)
    await refresh(live)
    if is_news:
        live.pushes.seat_asked(live, name)
    return NewSeatRequest(live.id, id, new.code, token)


def _unused_code(others: Sequence[RequestRow]) -> str:
    taken = {one.code for one in others if one.status == "waiting"}
    while (code := str(tokens.DICE.randrange(1000, 10_000))) in taken:
        continue
    return code


def _crowded_out(waiting: Sequence[RequestRow], new: RequestRow) -> list[RequestRow]:
    """Past a limit, the address with the most requests loses its oldest.

    Refusing the newcomer would let a stranger fill every place, and dropping the oldest would let them
    push the real player out.
    """
    rivals = [one for one in waiting if one.seat == new.seat]
    if len(rivals) < limits.REQUESTS_FOR_A_SEAT:
        if len(waiting) < limits.SEAT_REQUESTS:
            return []
        rivals = list(waiting)
    made = Counter(one.caller for one in (*rivals, new))
    return [max(rivals, key=lambda one: (made[one.caller], one.caller == new.caller))]


async def withdraw(library: CampaignCache, campaign: str, held: Sequence[str]) -> None:
    """End whatever is still waiting on these tokens."""
    made = await library.database.read(stored.made_with, campaign, list(map(tokens.hashed, held)))
    if waiting := [one for one in made if one.status == "waiting"]:
        await library.database.write(campaign, lambda connection: stored.drop(connection, waiting))
        await refresh(await library.open(campaign))


async def progress(library: CampaignCache, campaign: str, held: Sequence[str]) -> Progress:
    """Of the latest request made with one of these tokens. With none on record, one may still open a seat."""
    read, hashes = library.database.read, list(map(tokens.hashed, held))
    # In this order, a request is never found with a later invite, nor let in without its token.
    row = await read(access.campaign, campaign) if held and tokens.well_formed(campaign) else None
    if row is None:
        return Progress("expired")
    request = next(reversed(await read(stored.made_with, campaign, hashes)), None)
    live = await library.current(campaign, row.ruleset)
    seats = live.state.table.seats
    for token_hash in [request.token_hash] if request else hashes:
        if opened := seats.get(live.holders.get(token_hash, "")):
            return Progress("let_in", opened)
    if request is None or request.status == "let_in" or request.seat not in seats:
        return Progress("expired")
    status = request.status if request.status == "refused" or _is_open(request) else "expired"
    return Progress(status, seats[request.seat], request.code, seating.invitation_to(live), row.invite)


async def listed(visit: SeatSession) -> SeatRequests:
    visit.viewer.require_gm()
    await refresh(visit.live)
    return seat_requests(visit.viewer.audience, visit.live.seat_requests)


async def answer(visit: SeatSession, id: str, given: SeatAnswer) -> None:
    """The same answer twice is no error, since a reply can be lost."""
    visit.viewer.require_gm()
    live, wanted = visit.live, "let_in" if given.let_in else "refused"
    request = _meant(visit, await live.database.read(stored.of_campaign, live.id), id, given)
    try:
        if request.status != wanted:
            await (_let_in(visit, request, given.code) if given.let_in else _refuse(visit, request))
    except (Refusal, Clash):
        now = await live.database.read(stored.made_with, live.id, [request.token_hash])
        if [one.status for one in now] != [wanted]:  # else another GM was quicker
            raise
    finally:
        await refresh(live)


def _meant(visit: SeatSession, requests: Sequence[RequestRow], id: str, given: SeatAnswer) -> RequestRow:
    """Requests for a GM's seat look alike, so the code that was typed picks among them."""
    request = next((one for one in requests if one.id == id), None)
    if request is None:
        raise AgainstRules("request_ended", _ENDED)
    seat = visit.live.state.table.seats.get(request.seat)
    if given.let_in and seat and seat.is_gm:
        coded = (one for one in reversed(requests) if (one.seat, one.code) == (seat.id, given.code))
        return next(coded, request)
    return request


async def _let_in(visit: SeatSession, request: RequestRow, code: str | None) -> None:
    def command() -> AddDevice:
        """Worked out when its turn comes, since the seat may have just been made a GM."""
        seat = visit.live.state.table.seats.get(request.seat)
        if seat is None or not _is_open(request):
            raise AgainstRules("request_ended", _ENDED)
        if seat.is_gm and code is None:
            raise AgainstRules(
                "wrong_code", "That is a GM's seat. Type the code that the asker's screen shows."
            )
        if code not in (None, request.code):
            raise AgainstRules("wrong_code", "That is not the code on the asker's screen.")
        return AddDevice(type="seat.device", seat=seat.id)

    order = CommandRequest(command, lambda: visit.seat, device=(request.seat, request.token_hash))
    order.also = lambda connection: _settle(connection, request, "let_in")
    await commands.run(visit.live, order)


async def _refuse(visit: SeatSession, request: RequestRow) -> None:
    await visit.live.database.write(
        visit.campaign, lambda connection: _settle(connection, request, "refused")
    )


def _settle(connection: Connection, request: RequestRow, status: Status) -> None:
    if not stored.settle(connection, request, status):
        raise AgainstRules("request_ended", _ENDED)


def _is_open(request: RequestRow) -> bool:
    return request.status == "waiting" and request.at > time.time() - _LIFETIME


async def refresh(live: CachedCampaign) -> None:
    """Bring the requests that the GM's pages show up to date."""
    async with live.lock:  # or an older read could finish last
        waiting = await live.database.read(stored.waiting, [live.id], time.time() - _LIFETIME)
        live.show_seat_requests(tuple(waiting))


async def outdated(library: CampaignCache, watched: Sequence[CachedCampaign]) -> list[CachedCampaign]:
    """Those with a request that has expired, or that another server has taken or answered."""
    ids = [live.id for live in watched]
    waiting: dict[str, list[RequestRow]] = {id: [] for id in ids}
    for one in await library.database.read(stored.waiting, ids, time.time() - _LIFETIME):
        waiting[one.campaign_id].append(one)
    return [live for live in watched if tuple(waiting[live.id]) != live.seat_requests]
