"""Functions that earlier releases offered and the app no longer calls. `aliases.py` leads here."""

from sqlalchemy import Connection

from app.rules.engine.log import Entry
from app.store.derived import Derived, add, steps
from app.store.inserts import Rows


def only_adds(entry: Entry, derived: Derived) -> bool:
    return not any(steps("", entry, derived))


def write_derived(connection: Connection, campaign: str, entry: Entry, derived: Derived) -> None:
    rows = add(Rows(), campaign, derived)
    rows.steps += steps(campaign, entry, derived)
    rows(connection)
