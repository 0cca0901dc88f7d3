"""Standing orders: answers that are given ahead, so that play need not wait for them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Generic, Literal, TypeVar

from pydantic import Field

from app.rules.core.order_state import THE_GMS, GivenOrders
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.state import State
from app.rules.values import Id, Value

Orders = TypeVar("Orders", bound=Value)


class StandingOrders(ABC, Generic[Orders]):
    """A ruleset's part in them."""

    kind: type[Orders]  # with no arguments, it orders nothing

    @abstractmethod
    def event(self, character: Id | None, orders: Orders | None) -> Event:
        """It applies `with_orders`."""

    @abstractmethod
    def moves(self, game: Game) -> Iterator[tuple[Id, Command]]:
        """What orders call for now, and for whom. Each is run, or refused, before the next is asked for."""

    def of(self, state: State, character: Id | None) -> Orders:
        """Those that a character follows. With no character, those for all of the GM's."""
        given = own_orders(state, character) if character else None
        if given is None and (character is None or not state.play.characters[character].is_players):
            given = state.table.orders.get(THE_GMS)
        return self.kind(**given.fields) if given else self.kind()

    def copy(self, game: Game, original: Id, copy: Id) -> None:
        everyone = game.state.play.characters
        if own_orders(game.state, original) and everyone[original].seat == everyone[copy].seat:
            game.record(self.event(copy, self.of(game.state, original)))


class OrdersHeld(Event, type="orders.held", play=False):
    held: bool

    def apply(self, state: State) -> State:
        return state.with_table(orders_held=self.held)


class SetOrders(Command):
    """A ruleset adds the fields of its orders. One that is left out stays as it is, and null clears it."""

    deed = "what standing orders did"
    anytime = True

    character: Id | None = Field(
        None,
        description="The GM may leave it out, for all of their characters that have no orders of their own.",
    )

    def run(self, game: Game) -> None:
        state, rules = game.state, rules_of(game)
        if self.character:
            is_gms = not game.controlled(self.character).is_players
        else:
            game.require_gm("set orders without a character")
            is_gms = False
        was, nothing = rules.of(state, self.character), rules.kind()
        given = {name: value for name, value in self.changes(game).items() if name in vars(nothing)}
        now = was.but(**{name: vars(nothing)[name] if new is None else new for name, new in given.items()})
        usual = rules.of(state, None) if is_gms else nothing
        game.record(rules.event(self.character, None if now == usual else now))

    def changes(self, game: Game) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


class HoldOrders(Command):
    """Have everyone asked as if they had no orders, to get at a roll. With `held` false, orders act again."""

    roles = GM_ONLY
    deed = "what standing orders did"
    anytime = True

    type: Literal["orders.hold"] = "orders.hold"
    held: bool = True

    def run(self, game: Game) -> None:
        if self.held != game.state.table.orders_held:
            game.record(OrdersHeld(self.held))


def rules_of(game: Game) -> StandingOrders[Any]:
    if game.ruleset.orders is None:
        raise LookupError("This ruleset has no standing orders.")
    return game.ruleset.orders


def own_orders(state: State, character: Id) -> GivenOrders | None:
    given = state.table.orders.get(character)
    return given if given and given.seat == state.play.characters[character].seat else None


def with_orders(state: State, character: Id | None, orders: Value | None) -> State:
    """It also forgets those of characters whose making was undone."""
    everyone, key = state.play.characters, character or THE_GMS
    kept = {
        who: given for who, given in state.table.orders.items() if who != key and (who in everyone or not who)
    }
    if orders:
        kept[key] = GivenOrders(everyone[character].seat if character else None, dict(vars(orders)))
    return state.with_table(orders=kept)
