"""Who is at the table, and whether they are here."""

from collections.abc import Mapping

from app.rules.core.seats import UpdateSeat
from app.rules.refusal import Unknown
from app.rules.state import Role, Seat
from app.rules.values import Id, Value
from app.views.caches import cached
from app.views.part import Choice, Part
from app.views.viewer import Audience, Viewer
from app.views.words import listed


class Presence(Part):
    template = "table/_presence.html"

    people: tuple[tuple[Seat, bool], ...]  # each with whether they are online


class Person(Value):
    seat: Seat
    online: bool
    plays: str
    is_me: bool
    editable: bool
    choices: tuple[Choice, ...]


class People(Part):
    template = "people/_people.html"

    people: tuple[Person, ...]
    gm: bool


def presence(audience: Audience) -> Presence:
    return _presence(audience.state.table.seats, audience.online)


@cached
def _presence(seats: Mapping[Id, Seat], online: frozenset[Id]) -> Presence:
    return Presence(tuple((seat, seat.id in online) for seat in seats.values()))


def people(viewer: Viewer) -> People:
    seats = sorted(viewer.state.table.seats.values(), key=lambda seat: seat.id != viewer.seat.id)
    return People(tuple(_person(viewer, seat) for seat in seats), viewer.seat.is_gm)


def _person(viewer: Viewer, seat: Seat) -> Person:
    is_me, gm = seat.id == viewer.seat.id, viewer.seat.is_gm
    editable = gm or (is_me and seat.role is Role.PLAYER)
    choices = []

    def offer(label: str, command: UpdateSeat, note: str = "") -> None:
        choices.append(Choice(label, viewer.may(command), note))

    if editable and seat.role is not Role.SPECTATOR:
        note = "" if seat.away else "no ballot; the GM is asked instead"
        offer(
            "Mark as back" if seat.away else "Mark as away",
            UpdateSeat(seat=seat.id, away=not seat.away),
            note,
        )
    if gm:
        for role, label in ((Role.PLAYER, "Make a player"), (Role.SPECTATOR, "Make a spectator")):
            if seat.role is not role:
                offer(label, UpdateSeat(seat=seat.id, role=role))
        if not seat.is_gm:
            offer("Make a second GM", UpdateSeat(seat=seat.id, role=Role.GM), "they see every secret")
    return Person(
        seat, seat.id in viewer.audience.online, _plays(viewer, seat.id), is_me, editable, tuple(choices)
    )


def _plays(viewer: Viewer, seat: Id) -> str:
    everyone = viewer.state.play.characters.values()
    return listed(
        one.name for one in everyone if one.seat == seat and one.known_to(viewer.seat) and not one.retired
    )


def name_of(viewer: Viewer, seat: Id) -> str:
    if seat not in viewer.state.table.seats:
        raise Unknown("seat")
    return viewer.state.table.seats[seat].name
