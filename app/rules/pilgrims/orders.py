"""Standing orders: opposing, joining, and staying ready.

An order spends 1 Stamina on a Roll, but never the last, and never ammunition, a push or a fate point.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from app.rules.core.orders import SetOrders, StandingOrders, with_orders
from app.rules.engine.automatic import MovedAutomatically
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.pilgrims import allies, roll
from app.rules.pilgrims.dice import Ready
from app.rules.pilgrims.justifications import habit_of
from app.rules.pilgrims.stakes import Decline, Join, Oppose
from app.rules.pilgrims.state import (
    ABSORBS,
    PilgrimsGame,
    PilgrimsState,
    Side,
    borne,
    free_slots,
    open_roll,
    stamina,
)
from app.rules.values import CharacterId, Id, Value

STAKES = "Stand in the way"  # of someone who has never opposed before
_BAD_LUCK = 4  # The two sides' dice differ by this much against someone about one time in six

_Moves = Iterator[tuple[Id, Command]]


class Orders(Value):
    oppose: bool | None = None  # None: ask
    join: bool | None = None
    let_stand: bool = False


class OrdersSet(Event, type="pilgrims.orders_set", play=False):
    character: CharacterId | None  # None: all of the GM's
    orders: Orders | None  # None: no orders of their own

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return with_orders(state, self.character, self.orders)


class SetPilgrimsOrders(SetOrders):
    """Answer ahead of being asked. A field that is left out stays as it is, and null clears it."""

    type: Literal["orders.set"] = "orders.set"
    oppose: bool | None = Field(None, description="Oppose as last time, or if false leave it to allies.")
    join: bool | None = Field(None, description="Join an ally's Roll as last time, or if false stay out.")
    let_stand: bool | None = Field(None, description="Stay ready for as long as the side is not behind.")


class PilgrimsOrders(StandingOrders[Orders]):
    """Orders that someone could take back, by stepping out or by not being ready, act only on what is new."""

    kind = Orders

    def event(self, character: Id | None, orders: Orders | None) -> Event:
        return OrdersSet(character, orders)

    def moves(self, game: PilgrimsGame) -> _Moves:
        opened = game.state.own.roll
        if opened and not opened.thrown:
            yield from self._opposing(game)
            yield from self._declining(game)
            for side in open_roll(game.state).sides:
                yield from self._joining(game, side)
            yield from self._readying(game)

    def _opposing(self, game: PilgrimsGame) -> _Moves:
        """Of those in a Party who would, the one with the most Stamina."""
        willing = [who for who in roll.asked(game.state) if self.of(game.state, who).oppose]
        for who in sorted(willing, key=lambda who: -stamina(game.state, who)):
            if stamina(game.state, who) > 1:
                habit = habit_of(game.state, who, opposing=True)
                repeat = _can_repeat(game.state, who, opposing=True)
                yield who, Oppose(character=who, stakes=habit.stakes if habit else STAKES, repeat=repeat)

    def _declining(self, game: PilgrimsGame) -> _Moves:
        """The last who could oppose is asked, since declining would give the Stakes or the conflict away."""
        for who in roll.asked(game.state):
            state = game.state
            if self.of(state, who).oppose is False:
                parties, opened = state.running.members if state.running else {}, open_roll(state)
                others = (one for one in roll.unanswered(state) if one != who and one not in opened.helpers)
                is_opposed = opened.rivals and len(opened.sides) > 1
                if is_opposed or any(parties.get(one) == parties.get(who) for one in others):
                    yield who, Decline(character=who)

    def _joining(self, game: PilgrimsGame, side: Side) -> _Moves:
        """In a conflict, allies join as the side enters, even where the dice would not wait for them."""
        state, opposing = game.state, side.roller != open_roll(game.state).initiator
        asked = [who for who, owes in allies.awaited_by(state, side).items() if owes == "join"]
        party: Sequence[Id] = ()
        if state.running and _has_just_entered(game, side.roller):
            party = [who for who in state.conflict.present if state.conflict.members[who] == side.party]
        for who in roll.free_to_enter(state, dict.fromkeys([*asked, *party])):
            join = self.of(state, who).join
            if join is False and who in asked:
                yield who, allies.StayOut(character=who)
            elif join and stamina(state, who) > 1 and not _is_in_danger(game.state, who, side.roller):
                repeat = _can_repeat(state, who, opposing)
                yield who, Join(character=who, repeat=repeat, roller=side.roller)
                if repeat and who in asked:
                    yield who, allies.Done(character=who)

    def _readying(self, game: PilgrimsGame) -> _Moves:
        state, opened = game.state, open_roll(game.state)
        for side in opened.sides if len(opened.sides) > 1 else ():
            who = side.roller
            if side.ready or not self.of(state, who).let_stand or _behind_by(state, who) > 0:
                continue
            if _has_had_their_say(game, side) and not _is_in_danger(state, who, who):
                yield who, Ready(character=who)


def _can_repeat(state: PilgrimsState, who: Id, opposing: bool) -> bool:
    """Whether there was a last time, and it used no ammunition."""
    habit, sheet = habit_of(state, who, opposing), state.own.sheets[who]
    return habit is not None and not any(
        (item := sheet.item(used.drawn_from)) and item.ammunition for used in habit.used
    )


def _behind_by(state: PilgrimsState, roller: Id) -> int:
    rivals = (side.modifier for side in open_roll(state).sides if side.roller != roller)
    return max(rivals, default=0) - roll.side_of(state, roller).modifier


def _is_in_danger(state: PilgrimsState, who: Id, roller: Id) -> bool:
    """Whether someone is worn or hurt already, and a little bad luck would take them out."""
    sheet = state.own.sheets[who]
    is_fresh = sheet.stamina == sheet.max_stamina and not borne(state, who)
    if is_fresh or not (state.running and open_roll(state).attempt.violent):
        return False
    left = sheet.stamina - 1 + sum(ABSORBS[slot] for slot in free_slots(state, who))
    return _behind_by(state, roller) + _BAD_LUCK >= left


def _has_just_entered(game: PilgrimsGame, roller: Id) -> bool:
    return any(
        isinstance(one, roll.RollDeclared | roll.Opposed) and one.character == roller for one in game.events
    )


def _has_had_their_say(game: PilgrimsGame, side: Side) -> bool:
    """Whether this command outbid a roller who was ready, had them oppose as last time, or gave the order.

    Being outbid drops any real dice, which only their thrower can give again.
    """
    who, events, has_just_ordered = side.roller, game.events, False
    for place, event in enumerate(events):
        match event:
            case roll.Unreadied(roller, outbid=True) if roller == who and place:
                return roll.side_of(game.states[place - 1], who).real_dice is None
            case roll.Opposed(one) | roll.RivalOpposed(one) if one == who and place:
                by_order = events[place - 1] == MovedAutomatically(who, "orders")
                return by_order and _can_repeat(game.state, who, opposing=True)
            case OrdersSet(one) if one == who or not (one or game.state.play.characters[who].is_players):
                has_just_ordered = True
    return has_just_ordered
