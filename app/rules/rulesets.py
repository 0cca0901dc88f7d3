"""The one place that picks a ruleset."""

from app.rules.core.commands import CORE_FIELDS
from app.rules.engine.event import Event
from app.rules.engine.fields import FieldNames
from app.rules.fate.ruleset import Fate
from app.rules.pilgrims.ruleset import Pilgrims
from app.rules.ruleset import Ruleset
from app.rules.state import State

RULESETS: dict[str, Ruleset] = {ruleset.name: ruleset for ruleset in (Pilgrims(), Fate())}
DEFAULT_RULESET = Pilgrims.name


def ruleset_of(state: State) -> Ruleset:
    return RULESETS[state.table.ruleset]


def fields_of(event: Event) -> FieldNames:
    """A ruleset's events begin with its name."""
    owner = RULESETS.get(event.type.partition(".")[0])
    return owner.fields if owner else CORE_FIELDS
