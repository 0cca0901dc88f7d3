"""Fate points that follow from a scene: the GM's pool at its start, and what is owed at its end."""

from typing import Literal

from app.rules.core import ledger
from app.rules.core.campaign import StartSession
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.fate import afterwards, healing
from app.rules.fate.state import POOL, FateGame, FateState, Shifts, Tally, is_players, onstage
from app.rules.state import BANK
from app.rules.values import Id, Number, OptionalText


class TallyPaid(Event, type="fate.tally_paid"):
    carried: Shifts

    def apply(self, state: FateState) -> FateState:
        return state.with_own(tally=Tally(), carried=self.carried)


class CarriedSpent(Event, type="fate.carried_spent"):
    carried: Shifts  # what is left of it

    def apply(self, state: FateState) -> FateState:
        return state.with_own(carried=self.carried)


class Refresh(StartSession):
    """Start a game session. It raises each player's character to its refresh, and fills the GM's pool."""

    type: Literal["session.start"] = "session.start"

    def run(self, game: FateGame) -> None:
        super().run(game)
        afterwards.lapse(game)
        healing.session_started(game)
        if not (game.state.running or game.state.own.running_contest or game.state.own.roll):
            fill_pool(game)


class Adjust(Command):
    """Change a character's fate points by so much. For one of the GM's characters that is the pool."""

    roles = GM_ONLY
    deed = "the adjustment to {}"

    type: Literal["character.adjust"] = "character.adjust"
    character: Id
    fate_points: Number
    reason: OptionalText | None = None

    def run(self, game: FateGame) -> None:
        reason = (self.reason or "").strip() or ledger.GMS_CALL
        ledger.adjust(game, game.character(self.character).id, self.fate_points, reason)


def fill_pool(game: FateGame) -> None:
    """One for each player's character in the scene, and what is unspent of the last conflict's earnings."""
    state, held = game.state, ledger.balance(game, POOL)
    carried = max(0, min(state.own.carried, held))
    if carried != state.own.carried:
        game.record(CarriedSpent(carried))
    players = {who for who in onstage(state) if is_players(state, who)}
    cast = state.play.scene.cast if state.play.scene and not state.running else ()
    # A cast with no player's character in it has them all.
    due = len(players.intersection(cast) or players) + carried
    ledger.pay(
        game, BANK, POOL, f"the GM's pool for this {'conflict' if state.running else 'scene'}", due - held
    )


def count_newcomer(game: FateGame, character: Id) -> None:
    """A new player's character joins the scene, unless that is a conflict."""
    state = game.state
    if not state.running and is_players(state, character) and not state.play.characters[character].hidden:
        ledger.pay(game, BANK, POOL, ledger.NEW_CHARACTER)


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
