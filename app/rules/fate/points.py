"""Fate points that follow from a conflict: the GM's pool at its start, and what is owed at its end."""

from typing import Literal

from app.rules import ledger
from app.rules.command import GM_ONLY, Command
from app.rules.event import Event
from app.rules.fate.state import POOL, FateGame, FateState, Shifts, Tally, is_players
from app.rules.state import BANK
from app.rules.values import Id, Number, OptionalText


class TallyPaid(Event, type="fate.tally_paid"):
    carried: Shifts

    def apply(self, state: FateState) -> FateState:
        return state.with_own(tally=Tally(), carried=self.carried)


class Adjust(Command):
    """Change a character's fate points by so much. For one of the GM's characters that is the pool."""

    roles = GM_ONLY
    deed = "the adjustment to {}"

    type: Literal["character.adjust"] = "character.adjust"
    character: Id
    fate_points: Number
    reason: OptionalText | None = None

    def run(self, game: FateGame) -> None:
        reason = (self.reason or "").strip() or "the GM's call"
        ledger.adjust(game, game.character(self.character).id, self.fate_points, reason)


def fill_pool(game: FateGame) -> None:
    state = game.state
    due = sum(is_players(state, who) for who in state.conflict.present) + state.own.carried
    ledger.pay(game, BANK, POOL, "the GM's pool for this conflict", due - ledger.balance(game, POOL))


def pay_what_is_owed(game: FateGame) -> None:
    state, tally = game.state, game.state.own.tally
    debts = [(who, amount, "invokes made against them") for who, amount in tally.owed.items()]
    for conceder in tally.conceded:
        consequences = sum(wound.character == conceder for wound in state.conflict.wounds)
        debts.append((conceder, 1 + consequences, "conceding"))
    for character, amount, reason in debts:
        ledger.pay(game, BANK, character, reason, amount)
    earned = sum(amount for character, amount, _ in debts if not is_players(state, character))
    carried = earned if state.running else state.own.carried
    if (tally, state.own.carried) != (Tally(), carried):
        game.record(TallyPaid(carried))
