"""The best that a character can do unasked: which skill to roll, and how large a hit they can take."""

from collections.abc import Iterable, Mapping, Sequence

from app.rules.fate import harm, skill_roles
from app.rules.fate.presets import in_force
from app.rules.fate.state import ACTING, Action, FateState, Roll, RolledAs, allied, conflict_kind
from app.rules.fate.stress import Way
from app.rules.fate.stunts import StuntChoice
from app.rules.values import Id, match_key

_TIED = StuntChoice()


def may_be_welcome(state: FateState, character: Id, roll: Roll) -> bool:
    """An ally's advantage, against which nobody is made to defend."""
    return roll.attempt.action is not Action.ATTACK and allied(state, character, roll.initiator)


def best_skill(state: FateState, character: Id, roll: Roll) -> str:
    skills = against(state, character, roll)
    return best(state, character, skills or _of_kind(state, character, conflict_kind(state)), "defend")


def against(state: FateState, character: Id, roll: Roll) -> Sequence[str]:
    """Besides the skills that meet any attack of its kind, Fight meets Fight.

    There are none for another action whose skill is of neither kind: what stops Deceive is the table's call.
    """
    preset, fight = in_force(state), skill_roles.called(state, "Fight")
    skill, kind = match_key(roll.sides[ACTING].skill or ""), _kind(state, roll)
    if kind is None:
        return () if preset.defenses and any(preset.defenses.values()) else known(state, character)
    skills = _of_kind(state, character, kind)
    return (*skills, fight) if skill == match_key(fight) else skills


def known(state: FateState, character: Id | None) -> list[str]:
    """The skills on a sheet, and then the campaign's."""
    rated = state.own.sheets[character].skills if character else ()
    return [*(skill.name for skill in rated), *in_force(state).skills]


def endurance(state: FateState, target: Id) -> int:
    """The largest hit that leaves the target of the roll in hand standing."""
    if mob := state.own.mobs.get(target):
        return mob.count * (mob.boxes + 1) - mob.stress - 1
    return harm.defenses(state, target).capacity


def by_stress(state: FateState, who: Id, hit: int) -> Way | None:
    """The least that will do."""
    boxes = harm.defenses(state, who).but(slots=(), conditions=(), extreme=False)
    return min(boxes.ways(hit), key=boxes.absorbs, default=None)


def suited(
    state: FateState, character: Id, by_kind: Mapping[str, Sequence[str]] | None, kind: str
) -> Sequence[str]:
    """The skills with a role. One that names none is open to any."""
    return by_kind[kind] if by_kind and by_kind[kind] else known(state, character)


def best(state: FateState, character: Id, skills: Iterable[str], action: RolledAs) -> str:
    """With the stunts that are tied to it."""
    sheet = state.own.sheets[character]

    def with_stunts(skill: str) -> int:
        return sheet.rating(skill) + sum(one.bonus for one in _TIED.counted(state, character, skill, action))

    return max(skills, key=with_stunts if character in state.own.stunt_ties else sheet.rating)


def _of_kind(state: FateState, character: Id, kind: str) -> Sequence[str]:
    return suited(state, character, in_force(state).defenses, kind)


def _kind(state: FateState, roll: Roll) -> str | None:
    """Physical or mental. An attack's is that of its harm, unless its skill only attacks in the other way."""
    preset, skill = in_force(state), match_key(roll.sides[ACTING].skill or "")

    def kinds(by_kind: Mapping[str, Sequence[str]] | None) -> list[str]:
        return [kind for kind, skills in (by_kind or {}).items() if skill in map(match_key, skills)]

    attacks, track = kinds(preset.attacks), roll.attempt.track or ""
    if roll.attempt.action is Action.ATTACK:
        harm = track if track in preset.order else conflict_kind(state)
        return attacks[0] if attacks and harm not in attacks else harm
    toughens = {one.name: [one.skill] for one in preset.tracks if one.skill and one.name in preset.order}
    return next(iter([*attacks, *kinds(preset.defenses), *kinds(toughens)]), None)
