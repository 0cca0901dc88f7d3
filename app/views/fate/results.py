"""What an open roll would come to, which for some depends on what it is part of."""

from app.rules.fate import contest_risks
from app.rules.fate.presets import in_force
from app.rules.fate.state import Action, FateState, Roll
from app.views.fate import race, spreads
from app.views.fate.ladder import is_unopposed, meaning
from app.views.words import listed


def comes_to(state: FateState, roll: Roll) -> str:
    if roll.held:
        return (
            spreads.aimed(state, roll) if roll.attempt.action is Action.ATTACK else race.meaning(state, roll)
        )
    forfeiting = listed(map(state.name, contest_risks.forfeiting(state, roll)), most=3)
    result = meaning(roll, in_force(state), is_unopposed(state, roll))
    return result + (f"; {forfeiting} out of this exchange" if forfeiting else "")
