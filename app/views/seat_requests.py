"""Who is asking for a seat, as the GM sees it."""

from collections.abc import Sequence
from typing import Protocol

from app.rules.state import Seat
from app.rules.values import Id, Value
from app.views.part import Part
from app.views.viewer import Audience
from app.views.words import listed


class Asked(Protocol):
    @property
    def id(self) -> Id: ...
    @property
    def seat(self) -> Id: ...
    @property
    def code(self) -> str: ...


class Asker(Value):
    id: Id
    seat: Seat
    code: str | None  # None for a GM's seat: whoever lets them in must get it from the asker's screen
    plays: str
    online: bool


class SeatRequests(Part):
    template = "people/_seat_requests.html"

    askers: tuple[Asker, ...]


_NOBODY = SeatRequests(())


def seat_requests(audience: Audience, waiting: Sequence[Asked]) -> SeatRequests:
    if not waiting:
        return _NOBODY
    seats = audience.state.table.seats
    return SeatRequests(tuple(_asker(audience, one, seats[one.seat]) for one in waiting if one.seat in seats))


def _asker(audience: Audience, request: Asked, seat: Seat) -> Asker:
    if seat.is_gm:
        return Asker(request.id, seat, None, "", seat.id in audience.online)
    everyone = audience.state.play.characters.values()
    plays = listed((one.name for one in everyone if one.seat == seat.id and not one.retired), most=2)
    return Asker(request.id, seat, request.code, plays, seat.id in audience.online)
