"""All the pictures that a seat has seen, and erasing one for good."""

from app.campaigns import blanking, tokens
from app.campaigns.picture_access import access_of
from app.campaigns.seat_session import SeatSession
from app.rules.refusal import AgainstRules, Unknown
from app.rules.values import Id, Value
from app.store import pictures
from app.views.showings import TABLE, showings

LISTED = 60


class Hung(Value):
    id: Id
    at: float
    by: str | None  # who uploaded it, for the GM
    note: str  # for the GM


class Gallery(Value):
    pictures: tuple[Hung, ...]
    count: int
    megabytes: float
    next: int | None  # how many to skip for the next page


async def gallery(visit: SeatSession, skip: int) -> Gallery:
    seat, state = visit.seat, visit.live.state
    found = await visit.live.database.read(pictures.listed, visit.campaign, access_of(seat))
    now = set(showings(state))
    placed = {one.picture for one in now}

    def hung(row: pictures.Stored) -> Hung:
        if not seat.is_gm:
            return Hung(row.id, row.at, None, "")
        uploader = state.table.seats.get(row.seat)
        note = "" if (row.id, TABLE) in now else "hidden" if row.id in placed else "not in use"
        return Hung(row.id, row.at, uploader.name if uploader else None, note)

    end = skip + LISTED
    megabytes = sum(row.size for row in found) / 2**20
    return Gallery(tuple(map(hung, found[skip:end])), len(found), megabytes, end if found[end:] else None)


async def erase(visit: SeatSession, picture: str) -> None:
    """It leaves the database, and its id leaves the log, so neither an undo nor the replay brings it back."""
    visit.viewer.require_gm()
    if not await _exists(visit, picture):
        raise Unknown("picture")
    try:
        await blanking.rewrite(visit, (), visit.seq, picture=picture)
    except AgainstRules:  # perhaps by the same request, sent twice
        if await _exists(visit, picture):
            raise


async def _exists(visit: SeatSession, picture: str) -> bool:
    read = visit.live.database.read
    return tokens.well_formed(picture) and await read(pictures.has, visit.campaign, picture)
