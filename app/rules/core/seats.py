"""Who is at the table. None of this is play, so none of it is undone."""

from typing import Literal

from pydantic import Field

from app.rules import limits
from app.rules.engine.command import ANYONE, GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Unknown
from app.rules.state import Role, Seat, State
from app.rules.values import Id, Name, without

_CLOSED_A_VOTE = "the close of the vote"  # the only way in which a change of seats can change play


class SeatJoined(Event, type="seat.joined", play=False):
    seat: Seat

    def apply(self, state: State) -> State:
        return state.with_table(seats={**state.table.seats, self.seat.id: self.seat})


class SeatChanged(Event, type="seat.changed", play=False):
    seat: Seat

    def apply(self, state: State) -> State:
        return state.with_table(seats={**state.table.seats, self.seat.id: self.seat})


class SeatRemoved(Event, type="seat.removed", play=False):
    seat: Id

    def apply(self, state: State) -> State:
        table = state.table
        return state.with_table(
            seats=without(table.seats, self.seat), ballots=without(table.ballots, self.seat)
        )


class LinkReplaced(Event, type="seat.link_replaced", play=False):
    seat: Id


class DeviceAdded(Event, type="seat.device_added", play=False):
    seat: Id


class InviteReplaced(Event, type="invite.replaced", play=False):
    pass


class Join(Command):
    """Take a seat. The actor is the newcomer, who came by an invite."""

    roles = ANYONE

    def run(self, game: Game) -> Id:
        if len(game.state.table.seats) >= limits.SEATS:
            raise AgainstRules("limit", f"This campaign is full: the limit is {limits.SEATS} seats.")
        game.record(SeatJoined(game.actor))
        return game.actor.id


class ReplaceLink(Command):
    roles = GM_ONLY

    seat: Id

    def run(self, game: Game) -> None:
        game.record(LinkReplaced(_seat(game, self.seat).id))


class AddDevice(Command):
    roles = GM_ONLY

    seat: Id

    def run(self, game: Game) -> None:
        game.record(DeviceAdded(_seat(game, self.seat).id))


class ReplaceInvite(Command):
    roles = GM_ONLY

    def run(self, game: Game) -> None:
        game.record(InviteReplaced())


class UpdateSeat(Command):
    """Rename a seat or mark it away: one's own, or any for the GM, who can also change its role."""

    deed = _CLOSED_A_VOTE

    type: Literal["seat.update"] = "seat.update"
    seat: Id
    name: Name | None = None
    away: bool | None = Field(
        None, description="An away seat has no ballot, and the GM is asked in its place."
    )
    role: Role | None = None

    def run(self, game: Game) -> None:
        seat = _seat(game, self.seat)
        if seat.id != game.actor.id:
            game.require_gm("change someone else's seat")
        if self.role is not None:
            game.require_gm("change a seat's role")
            if self.role is not Role.GM:
                _require_another_gm(game, seat)
        away = seat.away if self.away is None else self.away
        game.record(
            SeatChanged(seat.but(name=self.name or seat.name, role=self.role or seat.role, away=away))
        )


class HandOver(Command):
    """Make another seat the GM, and become a player."""

    roles = GM_ONLY
    deed = _CLOSED_A_VOTE

    type: Literal["seat.hand_over"] = "seat.hand_over"
    seat: Id

    def run(self, game: Game) -> None:
        seat = _seat(game, self.seat)
        if seat.id == game.actor.id:
            raise AgainstRules("already_gm", "You are the GM already.")
        game.record(SeatChanged(seat.but(role=Role.GM)))
        game.record(SeatChanged(game.actor.but(role=Role.PLAYER)))


class RemoveSeat(Command):
    """Remove a seat and end its link. The GM runs its characters until they are given to someone."""

    roles = GM_ONLY
    deed = _CLOSED_A_VOTE

    type: Literal["seat.remove"] = "seat.remove"
    seat: Id

    def run(self, game: Game) -> None:
        _require_another_gm(game, _seat(game, self.seat))
        game.record(SeatRemoved(self.seat))


def _seat(game: Game, seat: Id) -> Seat:
    if seat not in game.state.table.seats:
        raise Unknown("seat")
    return game.state.table.seats[seat]


def _require_another_gm(game: Game, leaving: Seat) -> None:
    if not any(seat.is_gm and seat.id != leaving.id for seat in game.state.table.seats.values()):
        raise AgainstRules("last_gm", "A campaign needs a GM. Hand the seat over to someone first.")
