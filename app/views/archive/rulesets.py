"""The one place that picks a ruleset's annals."""

from app.rules.state import State
from app.views.annals import Annals
from app.views.fate.annals import FateAnnals
from app.views.pilgrims.annals import PilgrimsAnnals

_ANNALS: dict[str, Annals] = {"pilgrims": PilgrimsAnnals(), "fate": FateAnnals()}


def annals_of(state: State) -> Annals:
    return _ANNALS[state.table.ruleset]
