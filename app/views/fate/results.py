"""What an open roll would come to, which for some depends on what it is part of."""

from app.rules.fate import contest_risks, outcomes
from app.rules.fate.presets import in_force
from app.rules.fate.state import Action, FateState, Outcome, Roll
from app.views.fate import race, spreads
from app.views.fate.ladder import meaning
from app.views.words import listed


def comes_to(state: FateState, roll: Roll) -> str:
    if roll.held:
        return (
            spreads.aimed(state, roll) if roll.attempt.action is Action.ATTACK else race.meaning(state, roll)
        )
    forfeiting = listed(map(state.name, contest_risks.forfeiting(state, roll)), most=3)
    result = meaning(roll, in_force(state))
    failed = roll.attempt.action is Action.ADVANTAGE and roll.outcome is Outcome.FAIL and not roll.secret
    if failed and outcomes.opponent_in(state, roll) is None:  # nobody is there to get a free invoke
        result = f"{roll.attempt.aspect}, with nothing gained" if roll.choice else "no advantage"
    return result + (f"; {forfeiting} out of this exchange" if forfeiting else "")
