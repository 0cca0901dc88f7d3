"""A file leaves out real dice that wait for the throw, and cannot say whether there were any."""

from app.rules.core.settings import Settings
from app.rules.state import State


def warnings(state: State) -> list[str]:
    if not (
        Settings.of(state).real_dice and any(roll.may_hold_real_dice for roll in state.open_rolls.values())
    ):
        return []
    return [
        "A roll was waiting for the throw. Any real dice typed in for it were left out of the file, so the "
        "server will throw in their place. To use real dice, cancel the roll and declare it again."
    ]
