"""The odds of a roll that is yet to be made, found by making it on a state that is then thrown away."""

from collections.abc import Sequence

from pydantic import ConfigDict

from app.rules.engine.command import Command
from app.rules.engine.deciding import try_command
from app.rules.fate import gear, mobs
from app.rules.fate.presets import in_force
from app.rules.fate.roll import Declare, Defend
from app.rules.fate.side_rolls import naming
from app.rules.fate.state import ACTING, OPPOSING, Action, FateState, Outcome, Own, Roll, open_roll
from app.rules.fate.stunts import StuntChoice
from app.rules.refusal import Refusal
from app.rules.state import Seat
from app.rules.values import Id, Name, Number, Value
from app.views.fate import odds
from app.views.fate.gear_words import named
from app.views.part import Part
from app.views.viewer import WORDS, Viewer
from app.views.words import listed, percent, signed

DEFENSES = range(5)  # the ratings that an opposed roll's odds are given against


class Picks(StuntChoice):
    """What is chosen so far in the form for a roll, or for a defense."""

    model_config = ConfigDict(extra="ignore")

    character: Id
    shown: Action = Action.OVERCOME
    skill: Name | None = None
    target: Id | None = None
    difficulty: Number = 2
    track: Name | None = None


class Opposed(Value):
    whom: str
    chances: tuple[tuple[str, str], ...]  # of success, against each rating


class Chances(Part):
    template = "fate/_chances.html"

    skill: str | None = None
    opposed: tuple[Opposed, ...] = ()
    passive: str | None = None
    weapon: str = ""
    armored: str = ""  # the targets whose armor this seat can read


def of_declaring(viewer: Viewer[Own], picks: Picks, targets: Sequence[Id]) -> Chances:
    if picks.skill is None:
        return Chances()

    def declared(**against: object) -> FateState | None:
        fields = {"character": picks.character, "skill": picks.skill, "track": picks.track, **against}
        fields |= picks.choice()
        return _tried(viewer.state, viewer.seat, Declare.model_validate(fields | {"action": picks.shown}))

    alike: dict[tuple[tuple[str, str], ...], list[str]] = {}
    weapon, armored = "", []
    for target in targets:
        if (state := declared(target=target)) and (chances := against_defenses(state)):
            alike.setdefault(chances, []).append(viewer.state.name(target))
            wielded, armor = gear.ratings(state, open_roll(state))
            weapon = named("Weapon", wielded) if wielded.amount else weapon
            if armor.amount and viewer.reads(state.play.characters[target]):
                armored.append(f"{state.name(target)} has Armor:{armor.amount}")
    opposed = tuple(
        Opposed(listed(names, most=3) if len(alike) > 1 else "", one) for one, names in alike.items()
    )
    thrown = picks.shown is not Action.ATTACK and declared(difficulty=picks.difficulty)
    passive = odds.at_lead(_lead(_thrown(thrown)), opposed=False) if thrown else None
    return Chances(picks.skill, opposed, passive, weapon, listed(armored, most=3))


def against_defenses(state: FateState, declared: Roll | None = None) -> tuple[tuple[str, str], ...]:
    """For the declared roll. It tries a skill that no sheet has, and so tells nothing of a veiled one."""
    declared = declared or open_roll(state)
    fields = {"character": declared.target, "skill": WORDS, "stunts": (), **naming(state, declared)}
    thrown = _tried(state, state.gm, Defend.model_validate(fields))
    if thrown is None:
        return ()
    roll = _thrown(thrown)
    preset, mob, tried = (
        in_force(state),
        state.own.mobs.get(declared.target or ""),
        roll.sides[OPPOSING].rating,
    )

    def worth(rating: int) -> int:
        return rating + mobs.teamwork(preset, mob, rating)

    lead = _lead(roll) + worth(tried)
    return tuple((signed(rating), odds.at_lead(lead - worth(rating), opposed=True)) for rating in DEFENSES)


def of_answering(viewer: Viewer[Own], answer: Command) -> str:
    """How well a defense, or none, would hold."""
    thrown = _tried(viewer.state, viewer.seat, answer)
    if thrown is None:
        return ""
    roll = _thrown(thrown)
    handfuls = sum(side.dice is not None for side in roll.sides)
    if not handfuls:  # a share of an attack on several, against no defense
        return f"no harm {0 if roll.force else 100}%"
    if roll.attempt.action is Action.ATTACK:
        # Armor stops the smallest successes, and a weapon that beats it makes a hit of a tie.
        stopped = max(-1, roll.armor.amount - roll.weapon.amount)
        return f"no harm {percent(1 - odds.of_success(odds.with_lead(_lead(roll) - stopped, handfuls > 1)))}"
    return f"stops it {percent(odds.with_lead(_lead(roll), handfuls > 1)[Outcome.FAIL])}"


def _tried(state: FateState, seat: Seat, command: Command) -> FateState | None:
    try:
        return try_command(state, seat, command).state
    except Refusal:
        return None


def _thrown(state: FateState) -> Roll:
    return state.own.last_roll or open_roll(state)


def _lead(roll: Roll) -> int:
    return roll.sides[ACTING].modifier - roll.sides[OPPOSING].modifier
