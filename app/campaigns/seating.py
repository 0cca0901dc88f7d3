"""Founding a campaign, joining one, and the links that lead to its seats."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from pydantic import Field
from sqlalchemy import Connection

from app.campaigns import commands, tokens
from app.campaigns.cached_campaign import CachedCampaign
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.commands import CommandRequest
from app.campaigns.deriving import derive
from app.campaigns.seat_session import SeatSession
from app.rules.core.campaign import Found, GivenChoices
from app.rules.core.seats import Join, ReplaceInvite, ReplaceLink
from app.rules.engine.command import Form
from app.rules.engine.deciding import decide
from app.rules.engine.log import enter, entry_for
from app.rules.refusal import Invalid, NoSeat, Unknown
from app.rules.rulesets import DEFAULT_RULESET, RULESETS
from app.rules.state import Role, Seat
from app.rules.values import Id, Name, Value, match_key
from app.store import access, seat_requests
from app.store.errors import Clash
from app.store.log import Receipt

OLD_INVITE = "invite. It may have been replaced, so ask the GM for the new one"


class NewCampaign(Form):
    name: Name
    gm_name: Name
    ruleset: Name = Field(DEFAULT_RULESET, description=" or ".join(f"`{name}`" for name in RULESETS))
    settings: GivenChoices = Field(default_factory=dict)


class Newcomer(Form):
    name: Name
    role: Literal["player", "spectator"] = "player"


class NewSeat(Value):
    campaign: str
    seat: Id
    token: str


class Founded(NewSeat):
    invite: str


class Invitation(Value):
    campaign: str
    name: str
    gm: str
    seats: tuple[Seat, ...] = ()


class HeldCampaign(Value):
    """A campaign that a browser has a seat in."""

    campaign: str
    name: str
    ruleset: str
    seats: tuple[Seat, ...]


def for_a_new_table(new: NewCampaign) -> NewCampaign:
    """With the settings that its game's own text calls for. Programs get the defaults instead."""
    usual = RULESETS[new.ruleset].new_table if new.ruleset in RULESETS else {}
    return new.model_copy(update={"settings": {**usual, **new.settings}})


async def found(library: CampaignCache, new: NewCampaign) -> Founded:
    if new.ruleset not in RULESETS:
        raise Invalid(f"The ruleset must be one of: {', '.join(RULESETS)}.")
    founded = Founded(tokens.new_id(), tokens.new_id(), tokens.new_secret(), tokens.new_secret())
    gm, blank = Seat(founded.seat, new.gm_name, Role.GM), RULESETS[new.ruleset].blank()
    command = Found(type="campaign.found", name=new.name, settings=new.settings)
    passage = enter(
        blank, entry_for(blank, gm.id, command, decide(blank, gm, command, tokens.DICE).events, time.time())
    )

    def write(connection: Connection) -> None:
        access.create_campaign(connection, founded.campaign, new.ruleset, new.name, founded.invite)
        access.set_token(connection, founded.campaign, gm.id, tokens.hashed(founded.token))
        commands.store(connection, founded.campaign, passage, derive(passage), Receipt())

    await library.database.write(founded.campaign, write)
    return founded


async def invitation(library: CampaignCache, invite: str) -> Invitation:
    return invitation_to(await invited_to(library, invite))


def invitation_to(live: CachedCampaign) -> Invitation:
    """All that an invite shows: nothing of characters or play."""
    table = live.state.table
    return Invitation(live.id, table.name, live.state.gm.name, tuple(table.seats.values()))


async def invited_to(library: CampaignCache, invite: str) -> CachedCampaign:
    row = await library.database.read(access.invited_to, invite) if tokens.well_formed(invite) else None
    if row is None:
        raise Unknown(OLD_INVITE)
    return await library.current(row.id, row.ruleset)


async def join(library: CampaignCache, invite: str, newcomer: Newcomer, key: str | None = None) -> NewSeat:
    """A form that is sent twice has one `key`, so one token, and the second time gets the first's seat."""
    live = await invited_to(library, invite)
    seat = Seat(tokens.new_id(), newcomer.name, Role(newcomer.role))
    token = tokens.secret_from(invite, key) if key else tokens.new_secret()
    order = CommandRequest(Join(type="seat.join"), lambda: seat, tokens={seat.id: tokens.hashed(token)})
    try:
        await commands.run(live, order)
    except Clash:  # a token opens only one seat
        return NewSeat(live.id, (await library.visit(live.id, [token])).seat.id, token)
    return NewSeat(live.id, seat.id, token)


async def namesake(library: CampaignCache, invite: str, name: str, key: str | None = None) -> Seat | None:
    """A seat that already has this name, unless it was made by the very form whose `key` this is."""
    live = await invited_to(library, invite)
    if key and tokens.hashed(tokens.secret_from(invite, key)) in live.holders:
        return None
    return next(
        (seat for seat in live.state.table.seats.values() if match_key(seat.name) == match_key(name)), None
    )


async def by_token(library: CampaignCache, token: str) -> SeatSession:
    """The seat that a link leads to."""
    for row in await library.database.read(access.opened_by, [tokens.hashed(token)]):
        return await library.visit(row.id, [token])
    raise Unknown("seat link. It may have been replaced, so ask the GM for a new one")


async def held_in(library: CampaignCache, campaign: str, held: Sequence[str]) -> list[SeatSession]:
    """The seats that these tokens still open, each by the first of its tokens."""
    visits: dict[Id, SeatSession] = {}
    for token in held:
        with suppress(NoSeat):
            visit = await library.visit(campaign, [token], fresh=not visits)
            visits.setdefault(visit.seat.id, visit)
    return list(visits.values())


async def held_campaigns(library: CampaignCache, held: Sequence[str]) -> list[HeldCampaign]:
    campaigns = []
    for row in await library.database.read(access.opened_by, [tokens.hashed(token) for token in held]):
        live = await library.current(row.id, row.ruleset)
        opened = dict.fromkeys(live.holders.get(tokens.hashed(token), "") for token in held)
        seats = map(live.state.table.seats.get, opened)
        campaigns.append(HeldCampaign(row.id, row.name, row.ruleset, tuple(filter(None, seats))))
    return campaigns


async def replace_link(visit: SeatSession, seat: str) -> str:
    """A new token for the seat. All its old ones end, and their sockets close."""
    if not tokens.well_formed(seat):
        raise Unknown("seat")
    token, command = tokens.new_secret(), ReplaceLink(type="seat.link", seat=seat)
    await commands.run(
        visit.live, CommandRequest(command, lambda: visit.seat, tokens={seat: tokens.hashed(token)})
    )
    return token


async def invite_of(visit: SeatSession) -> str:
    visit.viewer.require_gm()
    row = await visit.live.database.read(access.campaign, visit.campaign)
    if row is None:
        raise NoSeat
    return row.invite


async def replace_invite(visit: SeatSession) -> str:
    """The old one ends, and so do the requests for a seat that were made with it."""
    invite, command = tokens.new_secret(), ReplaceInvite(type="invite.replace")

    def write(connection: Connection) -> None:
        access.replace_invite(connection, visit.campaign, invite)
        seat_requests.drop_all_but_let_in(connection, visit.campaign)

    await commands.run(visit.live, CommandRequest(command, lambda: visit.seat, also=write))
    visit.live.show_seat_requests(())
    return invite
