"""A file leaves out real dice that wait for the throw, and cannot say whether there were any."""

from app.rules.core.settings import Settings
from app.rules.fate import state as fate
from app.rules.pilgrims import state as pilgrims
from app.rules.state import State


def warnings(state: State) -> list[str]:
    if not (Settings.of(state).real_dice and _someone_waits(state.own)):
        return []
    return [
        "A roll was waiting for the throw. Any real dice typed in for it were left out of the file, so the "
        "server will throw in their place. To use real dice, cancel the roll and declare it again."
    ]


def _someone_waits(own: object) -> bool:
    if isinstance(own, pilgrims.Own) and own.roll:
        return own.roll.aftermath is None and any(side.ready for side in own.roll.sides)
    return isinstance(own, fate.Own) and own.roll is not None and own.roll.stage is fate.Stage.DECLARED
