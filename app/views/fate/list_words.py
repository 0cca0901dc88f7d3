"""The campaign's lists and the roles of its skills, in words."""

from collections.abc import Iterator, Mapping, Sequence

from app.rules.fate import skill_roles
from app.rules.fate.presets import in_force
from app.rules.fate.skill_state import RoleName
from app.rules.fate.state import FateState, Slot, Track
from app.views.words import with_verb

LISTS = {
    "skills": "skill list",
    "tracks": "stress tracks",
    "slots": "consequence slots",
    "roles": "roles of skills",
}
ROLES: Mapping[RoleName, str] = {
    "physical_order": "Physical order",
    "mental_order": "Mental order",
    "physical_attack": "Physical attacks",
    "mental_attack": "Mental attacks",
    "physical_defense": "Physical defense",
    "mental_defense": "Mental defense",
}


def track(one: Track) -> str:
    boxes = ", ".join(map(str, one.boxes)) or "with no boxes"
    if len(one.boxes) > 1 and set(one.boxes) == {1}:
        boxes = f"{len(one.boxes)} boxes of 1"
    return f"{one.name} {boxes} ({one.skill})" if one.skill else f"{one.name} {boxes}"


def slot(one: Slot) -> str:
    return f"{one.severity} {one.absorbs}" + (f" ({one.track})" if one.track else "")


def role(name: RoleName, skills: Sequence[str]) -> str:
    if name.endswith("order"):
        return ", then ".join(skills) or "no skill"
    return " or ".join(skills) or "any skill"


def gaps(state: FateState) -> Iterator[str]:
    """Each role that has no skill, or one that is not on the campaign's list."""
    preset = in_force(state)
    for name, skills in skill_roles.roles(preset).items():
        if missing := skill_roles.off_the_list(state, skills):
            yield _gap(ROLES[name], missing, alone=len(missing) == len(skills))
        elif not skills and name.endswith("order"):
            yield f"{ROLES[name]}: no skill has this role, so players' characters go first."
    for one in preset.tracks:
        if one.skill and skill_roles.off_the_list(state, [one.skill]):
            yield _gap(f"More {one.name} boxes", [one.skill], alone=True)


def _gap(title: str, missing: Sequence[str], alone: bool) -> str:
    gone = f"{with_verb(missing, 'is', 'are')} not on the skill list"
    if alone:
        return f"{title}: no skill has this role, since {gone}."
    return f"{title}: {gone}, so only older sheets count {'it' if len(missing) == 1 else 'them'}."
