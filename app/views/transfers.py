"""The ledger's rows, and who may read each."""

from typing import Literal

from app.rules.core.characters import VisibilityChanged
from app.rules.core.ledger import Transferred
from app.rules.engine.event import Event
from app.rules.state import BANK, State
from app.rules.values import Id, Value


class Transfer(Value):
    source: Id
    target: Id
    amount: int
    reason: str
    audience: Literal["all", "gm", "table"]
    gm_reason: str | None = None  # the true one, where the table is told another


def account_name(state: State, account: Id) -> str:
    character = state.play.characters.get(account)
    return character.name if character else f"the {account}"


def is_secret(event: Transferred, state: State) -> bool:
    characters = state.play.characters
    return any(end in characters and characters[end].hidden for end in (event.source, event.target))


def transfer_of(event: Event, before: State, after: State) -> Transfer | None:
    if isinstance(event, Transferred):
        audience: Literal["all", "gm"] = "gm" if is_secret(event, after) else "all"
        return Transfer(event.source, event.target, event.amount, event.reason, audience, event.gm_reason)
    if isinstance(event, VisibilityChanged):
        return _brought_forward(event.character, before, after)
    return None


def _brought_forward(character: Id, before: State, after: State) -> Transfer | None:
    """The table never saw a hidden character's transfers. One row at the reveal makes its ledger add up."""
    revealed = before.play.characters[character].hidden - after.play.characters[character].hidden
    amount = revealed * after.play.points.get(character, 0)
    if not amount:
        return None
    source, target = (BANK, character) if amount > 0 else (character, BANK)
    return Transfer(source, target, abs(amount), "revealed" if revealed > 0 else "out of sight", "table")
