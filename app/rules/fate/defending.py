"""The best that a character can do unasked: which skill to roll, and how large a hit they can take."""

from collections.abc import Iterable, Mapping, Sequence

from app.rules.fate import harm, skill_roles
from app.rules.fate.presets import in_force
from app.rules.fate.state import ACTING, FateState, Roll, RolledAs, conflict_kind
from app.rules.fate.stunts import StuntChoice
from app.rules.values import Id

_TIED = StuntChoice()


def best_skill(state: FateState, character: Id, roll: Roll) -> str:
    """Besides the skills that meet any attack, Fight meets Fight."""
    preset, fight = in_force(state), skill_roles.called(state, "Fight")
    track = roll.attempt.track or ""
    kind = track if track in preset.order else conflict_kind(state)
    skills = suited(state, character, preset.defenses, kind)
    return best(state, character, (*skills, fight) if roll.sides[ACTING].skill == fight else skills, "defend")


def endurance(state: FateState, target: Id) -> int:
    """The largest hit that leaves the target of the roll in hand standing."""
    if mob := state.own.mobs.get(target):
        return mob.count * (mob.boxes + 1) - mob.stress - 1
    return harm.defenses(state, target).capacity


def suited(
    state: FateState, character: Id, by_kind: Mapping[str, Sequence[str]] | None, kind: str
) -> Sequence[str]:
    """The skills with a role. One that names none is open to any."""
    if by_kind and by_kind[kind]:
        return by_kind[kind]
    return [*(skill.name for skill in state.own.sheets[character].skills), *in_force(state).skills]


def best(state: FateState, character: Id, skills: Iterable[str], action: RolledAs) -> str:
    """With the stunts that are tied to it."""
    sheet = state.own.sheets[character]

    def with_stunts(skill: str) -> int:
        return sheet.rating(skill) + sum(one.bonus for one in _TIED.counted(state, character, skill, action))

    return max(skills, key=with_stunts if character in state.own.stunt_ties else sheet.rating)
