"""What a seat has not read. Its mark starts with its first visit to the table, and moves while it looks."""

from collections.abc import Iterable
from contextlib import suppress

from sqlalchemy import Connection

from app.campaigns.cached_campaign import CachedCampaign
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.missed_lines import unread_in
from app.campaigns.seat_session import SeatSession
from app.campaigns.seating import HeldCampaign
from app.rules.engine.waiting import waiting
from app.rules.refusal import Invalid
from app.rules.state import Seat, State
from app.rules.values import Value
from app.store import missed, read_marks
from app.store.errors import Clash
from app.store.missed import Stretch
from app.store.read_marks import Mark
from app.views.since import Unread


class News(Value):
    """What a browser's list of campaigns says of one."""

    your_move: bool
    unread: bool


async def come_back(visit: SeatSession, was_away: bool) -> tuple[Unread, int]:
    """What a page shows as missed, and the `seq` that it goes up to. It is kept until it is dismissed."""
    live, seat = visit.live, visit.seat
    was_away = was_away and seat.id not in live.looking
    state, was = live.state, await _mark(live, seat)
    mark = was or Mark.at(state.seq)
    if was and was_away:
        mark = await live.database.read(_after_absence, live.id, seat, state, was)
    if mark != was:
        await _save(live, seat, mark)
    return await _between(live, seat, mark.left_at, mark.back_at), mark.back_at


async def peek(visit: SeatSession) -> Unread:
    """The same without coming back: all that is neither read nor dismissed."""
    live, seat = visit.live, visit.seat
    state, mark = live.state, await _mark(live, seat)
    if mark is None:
        return Unread()
    if seat.id not in live.looking:
        mark = await live.database.read(_after_absence, live.id, seat, state, mark)
    return await _between(live, seat, mark.left_at, mark.back_at)


async def mark_read(visit: SeatSession, seq: int) -> None:
    """All up to `seq` is read. A mark never goes back."""
    live, seat = visit.live, visit.seat
    if seq > visit.seq:
        raise Invalid("The log has not got that far.")
    was = await _mark(live, seat) or Mark.at(seq)
    left_at = min(max(was.left_at, seq), was.back_at)
    await _save(live, seat, Mark(max(was.read_to, seq), left_at, was.back_at))


async def news_of(library: CampaignCache, shelf: Iterable[HeldCampaign]) -> dict[str, News]:
    """By campaign."""
    news = {}
    for held in shelf:
        live = await library.open(held.campaign, held.ruleset)
        awaited = {wait.seat for wait in waiting(live.state)}
        unread = [await _has_unread(live, seat) for seat in held.seats]
        news[held.campaign] = News(any(seat.id in awaited for seat in held.seats), any(unread))
    return news


async def _has_unread(live: CachedCampaign, seat: Seat) -> bool:
    def any_line(connection: Connection, after: int, until: int) -> bool:
        return Stretch(connection, live.id, seat.id, seat.is_gm, after, until).count(1)[0] > 0

    mark = None if seat.id in live.looking else await _mark(live, seat)
    return mark is not None and await live.database.read(any_line, mark.read_to, live.state.seq)


def _after_absence(connection: Connection, campaign: str, seat: Seat, state: State, was: Mark) -> Mark:
    """An earlier account is carried over, unless the seat has dismissed it or played on."""
    head = max(state.seq, was.read_to)
    earlier = Stretch(connection, campaign, seat.id, seat.is_gm, was.left_at, was.back_at)
    stands = unread_in(earlier, state).account and not missed.has_moved(
        connection, campaign, seat.id, was.back_at
    )
    return Mark(head, was.left_at if stands else was.read_to, head)


async def _between(live: CachedCampaign, seat: Seat, after: int, until: int) -> Unread:
    def read(connection: Connection, state: State) -> Unread:
        return unread_in(Stretch(connection, live.id, seat.id, seat.is_gm, after, until), state)

    return await live.database.read(read, live.state) if after < until else Unread()


async def _mark(live: CachedCampaign, seat: Seat) -> Mark | None:
    mark = await live.database.read(read_marks.of, live.id, seat.id)
    return mark and mark._replace(read_to=max(mark.read_to, live.read_to.get(seat.id, 0)))


async def _save(live: CachedCampaign, seat: Seat, mark: Mark) -> None:
    with suppress(Clash):  # the campaign has just been deleted
        await live.database.write(live.id, read_marks.saving(live.id, seat.id, mark))
