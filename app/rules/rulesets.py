"""The one place that picks a ruleset."""

from app.rules.engine.event import Event
from app.rules.fate.ruleset import Fate
from app.rules.pilgrims.ruleset import Pilgrims
from app.rules.ruleset import Ruleset
from app.rules.state import State

RULESETS: dict[str, Ruleset] = {ruleset.name: ruleset for ruleset in (Pilgrims(), Fate())}
DEFAULT_RULESET = Pilgrims.name


def ruleset_of(state: State) -> Ruleset:
    return RULESETS[state.table.ruleset]


def owner_of(event: Event) -> Ruleset | None:
    """A ruleset's events begin with its name. The core's have no owner."""
    return RULESETS.get(event.type.partition(".")[0])
