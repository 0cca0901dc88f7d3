"""The ladder's names for numbers, and the outcome table in words."""

from app.rules.fate import outcomes
from app.rules.fate.presets import CORE, Preset, in_force
from app.rules.fate.state import ACTING, Action, FateState, Outcome, Place, Roll
from app.views.fate.gear_words import sums
from app.views.words import counted, signed, with_article

LADDER = dict(
    enumerate(
        [
            *("Terrible", "Poor", "Mediocre", "Average", "Fair", "Good"),
            *("Great", "Superb", "Fantastic", "Epic", "Legendary"),
        ],
        start=-2,
    )
)

OUTCOMES = {
    Outcome.FAIL: "Failure",
    Outcome.TIE: "A tie",
    Outcome.SUCCEED: "Success",
    Outcome.STYLE: "Success with style",
}
ACTIONS = {Action.OVERCOME: "Overcome", Action.ADVANTAGE: "Create an advantage", Action.ATTACK: "Attack"}


def rung(number: int) -> str:
    if number in LADDER:
        return LADDER[number]
    return "Beyond Legendary" if number > 0 else "Worse than Terrible"


def rated(number: int) -> str:
    return f"{rung(number)} ({signed(number)})"


def standing(roll: Roll, place: Place) -> str:
    """The two totals, with this side's first."""
    if roll.held and roll.attempt.action is Action.ATTACK:  # nobody has defended yet
        return signed(roll.sides[ACTING].total)
    if roll.secret:
        return f"{signed(roll.sides[ACTING].total)} against a secret difficulty"
    return f"{signed(roll.sides[place].total)} against {signed(roll.sides[1 - place].total)}"


def meaning(roll: Roll, preset: Preset = CORE, unopposed: bool = False) -> str:
    """What the roll comes to as it stands. `unopposed`, nobody is there to gain by its failure."""
    if roll.secret:
        return standing(roll, ACTING)
    if unopposed and roll.attempt.action is Action.ADVANTAGE and roll.outcome is Outcome.FAIL:
        return f"{roll.attempt.aspect}, with nothing gained" if roll.choice else "no advantage"
    boost = ", and a boost for the defender" if outcomes.defender_earns_boost(preset, roll) else ""
    return _for_the_roller(roll, preset) + boost


def verdict(roll: Roll, preset: Preset = CORE, unopposed: bool = False) -> str:
    return f"{OUTCOMES[roll.outcome]}: {meaning(roll, preset, unopposed)}"


def verdict_in(state: FateState, roll: Roll) -> str:
    return verdict(roll, in_force(state), is_unopposed(state, roll))


def is_unopposed(state: FateState, roll: Roll) -> bool:
    return outcomes.opponent_in(state, roll) is None


def _for_the_roller(roll: Roll, preset: Preset) -> str:
    outcome, aspect, at_a_cost = roll.outcome, roll.attempt.aspect, roll.choice == "cost"
    invokes = counted(2 if outcome is Outcome.STYLE else 1, "free invoke")
    match roll.attempt.action, outcome:
        case Action.OVERCOME, Outcome.FAIL:
            return "done, at a serious cost" if at_a_cost else "not done, unless at a serious cost"
        case Action.OVERCOME, Outcome.TIE:
            return "done, at a minor cost"
        case Action.OVERCOME, _:
            return "done, with a boost" if outcome is Outcome.STYLE else "done"
        case Action.ADVANTAGE, Outcome.FAIL if at_a_cost or (
            roll.attempt.known_aspect and preset.failure_gives_invoke
        ):
            return f"the opposition gets a free invoke on {aspect}"
        case Action.ADVANTAGE, Outcome.FAIL:
            return "no advantage"
        case Action.ADVANTAGE, Outcome.TIE if not roll.attempt.known_aspect:
            return f"{aspect} is only a boost"
        case Action.ADVANTAGE, _:
            return f"{invokes} on {aspect}"
        case Action.ATTACK, Outcome.FAIL:
            return "no harm"
        case Action.ATTACK, Outcome.TIE if not roll.weapon.amount:
            return "no harm, and a boost for the attacker"
        case _ if not outcomes.hit(roll):
            return f"no harm{sums(roll)}, and a boost for the attacker"
        case _:
            boost = ", and a boost" if roll.choice else ""
            return f"{with_article(outcomes.hit(roll))}-shift hit{sums(roll)}{boost}"
