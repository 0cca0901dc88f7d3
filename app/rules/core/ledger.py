"""Fate points. Every change is a transfer with a reason, so all balances and the bank's sum to zero."""

from typing import Annotated

from pydantic import Field

from app.rules import limits
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Invalid
from app.rules.state import BANK, REASON, State
from app.rules.values import CharacterId, Id, Text

NEW_CHARACTER = "a new character"  # the reason for a first balance
GMS_CALL = "the GM's call"  # the reason where none is given or shown


class Transferred(Event, type="points.transferred"):
    source: CharacterId
    target: CharacterId
    amount: Annotated[int, Field(ge=1, le=100 * limits.NUMBER)]
    reason: Annotated[Text, REASON]
    gm_reason: Annotated[Text, REASON] | None = (
        None  # the true one, where that would give a hidden character away
    )

    def apply(self, state: State) -> State:
        points = dict(state.play.points)
        for account, change in ((self.source, -self.amount), (self.target, self.amount)):
            if account != BANK:
                points[account] = points.get(account, 0) + change
        return state.with_play(points=points)


def balance(game: Game, character: Id) -> int:
    return game.state.play.points.get(_account(game, character), 0)


def spendable(game: Game, character: Id) -> int:
    return balance(game, character) - game.ruleset.promised_points(game.state, _account(game, character))


def require_point(game: Game, character: Id, to: str) -> None:
    if spendable(game, character) < 1:
        raise AgainstRules("no_fate_point", f"{game.state.name(character)} needs a fate point to {to}.")


def pay(game: Game, source: Id, target: Id, reason: str, amount: int = 1) -> None:
    """Move points between characters or accounts, even into debt. A negative amount goes the other way."""
    reasons = (GMS_CALL, reason) if _hides_in_a_pool(game, source, target) else (reason, None)
    source, target = _account(game, source), _account(game, target)
    if amount < 0:
        source, target, amount = target, source, -amount
    if amount and source != target:
        game.record(Transferred(source, target, amount, *reasons))


def adjust(game: Game, character: Id, change: int, reason: str) -> None:
    if abs(balance(game, character) + change) > limits.NUMBER:
        raise Invalid(f"Fate points stay within ±{limits.NUMBER:,}.")
    pay(game, BANK, character, reason, change)


def _hides_in_a_pool(game: Game, *holders: Id) -> bool:
    """Whether one of these is hidden, and shares an account that everyone can see."""
    characters = game.state.play.characters
    return any(who in characters and characters[who].hidden and _account(game, who) != who for who in holders)


def _account(game: Game, holder: Id) -> Id:
    return game.ruleset.account(game.state, holder) if holder in game.state.play.characters else holder
