"""What only programs written against an earlier release use. `aliases.py` leads here."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from app.rules.engine.log import Entry
from app.rules.rulesets import ruleset_of
from app.rules.state import OpenRoll, State
from app.rules.values import Id, Value
from app.store.derived import Derived, add, steps
from app.store.inserts import Rows
from app.views.part import Move


class _OneRoll(Value):
    id: Id
    participants: Sequence[Id]
    thrown: bool
    may_hold_real_dice: bool = False


class Prepared(Value):
    """A prepared conflict in a list. Pages now list `app.views.prep.Ready`."""

    id: Id
    objective: str
    sides: str
    begin: Move


class StateWithOneRoll(State):
    """For a ruleset that keeps no `open_rolls`, and answers `rolling` and `dice_unsettled` itself."""

    @property
    def open_rolls(self) -> Mapping[Id, OpenRoll]:
        ruleset = ruleset_of(self)
        rolling = ruleset.rolling(self)
        return {"roll": _OneRoll("roll", rolling, ruleset.dice_unsettled(self))} if rolling else {}

    @property
    def last_roll(self) -> None:
        return None


def only_adds(entry: Entry, derived: Derived) -> bool:
    return not any(steps("", entry, derived))


def write_derived(connection: Connection, campaign: str, entry: Entry, derived: Derived) -> None:
    rows = add(Rows(), campaign, derived)
    rows.steps += steps(campaign, entry, derived)
    rows(connection)
