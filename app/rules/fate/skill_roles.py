"""A skill's role is apart from its name, so a renamed skill keeps its role and its ratings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, get_args

from pydantic import Field

from app.rules import limits
from app.rules.engine.event import Event
from app.rules.engine.fields import Leaf, leaves, rewritten
from app.rules.fate.presets import BOOK_SKILLS, Preset, in_force
from app.rules.fate.skill_state import A_SKILL, AS_THE_BOOK, OwnName, RoleName, SkillName, SkillRules
from app.rules.fate.state import FateState
from app.rules.refusal import Invalid
from app.rules.values import Value, match_key

ROLES: tuple[RoleName, ...] = get_args(RoleName)

_NAMING_SKILLS = frozenset({"skills", "skill"})  # the fields of a template that do


class NewName(Value):
    was: SkillName
    skill: SkillName


class NewNames:
    """Several renamings at once, so that two skills can trade names. Call it with any spelling of a name."""

    def __init__(self, renamed: Iterable[NewName]) -> None:
        self._names = {match_key(one.was): one.skill for one in renamed}

    def __call__(self, skill: str) -> str:
        return self._names.get(match_key(skill), skill)


class SkillsRenamed(Event, type="fate.skills_renamed"):
    """It reaches every field of play whose type is `SkillName`, every template, and standing orders."""

    renamed: Annotated[tuple[NewName, ...], Field(max_length=limits.ON_SHEET + len(BOOK_SKILLS))]

    def apply(self, state: FateState) -> FateState:
        now = NewNames(self.renamed)

        def change(leaf: Leaf) -> str:
            return now(leaf.text) if leaf.mark == A_SKILL else leaf.text

        templates = {
            one.id: one.with_names(_NAMING_SKILLS, {leaf.text: now(leaf.text) for leaf in leaves(one)})
            for one in state.play.templates.values()
        }
        orders = {
            who: given.but(fields={**given.fields, "defend_with": now(skill)})
            for who, given in state.table.orders.items()
            if isinstance(skill := given.fields.get("defend_with"), str)
        }
        state = state.with_table(orders={**state.table.orders, **orders})
        return state.but(play=rewritten(state.play, change).updated(templates=templates))


class SkillRulesSet(Event, type="fate.skill_rules_set"):
    rules: SkillRules

    def apply(self, state: FateState) -> FateState:
        return state.with_own(skill_rules=None if self.rules == AS_THE_BOOK else self.rules)


def rules_of(state: FateState) -> SkillRules:
    return state.own.skill_rules or AS_THE_BOOK


def called(state: FateState, book: str) -> str:
    """The campaign's name for one of the books' skills."""
    return rules_of(state).called(book)


def roles(preset: Preset) -> dict[RoleName, tuple[str, ...]]:
    """An attack or a defense that names no skill is open to any."""
    tables = {"order": preset.order, "attack": preset.attacks, "defense": preset.defenses}
    parts = ((role, role.split("_")) for role in ROLES)
    return {role: (tables[duty] or {}).get(kind, ()) for role, (kind, duty) in parts}


def in_a_role(preset: Preset) -> set[str]:
    stress = (track.skill for track in preset.tracks if track.skill)
    return {*stress, *(skill for skills in roles(preset).values() for skill in skills)}


def off_the_list(state: FateState, skills: Iterable[str]) -> list[str]:
    listed = set(map(match_key, in_force(state).skills))
    return [skill for skill in skills if match_key(skill) not in listed]


def names_after(rules: SkillRules, renamed: Sequence[NewName]) -> tuple[OwnName, ...]:
    """A book's name that another skill has taken belongs to that skill."""
    books = {match_key(rules.called(book)): book for book in BOOK_SKILLS}
    books |= {match_key(one.skill): one.book for one in rules.names}
    new = {books.get(match_key(one.was)): one.skill for one in renamed}
    return own_names({book: new.get(book, rules.called(book)) for book in BOOK_SKILLS})


def own_names(names: Mapping[str, str]) -> tuple[OwnName, ...]:
    return tuple(OwnName(book, names[book]) for book in BOOK_SKILLS if names.get(book, book) != book)


def replaced_in_place(state: FateState, skills: Sequence[str]) -> tuple[NewName, ...]:
    """In a list that is mostly unchanged, a new name in the place of a skill with a role is a renaming."""
    preset = in_force(state)
    if len(skills) != len(preset.skills):
        return ()
    old, new, needed = set(map(match_key, preset.skills)), set(map(match_key, skills)), in_a_role(preset)
    changed = [NewName(was, now) for was, now in zip(preset.skills, skills, strict=True) if was != now]
    found = [
        one
        for one in changed
        if one.was in needed and match_key(one.was) not in new and match_key(one.skill) not in old
    ]
    if 2 * len(changed) >= len(skills):
        return ()
    return tuple(one for one in found if not any(_clashes(state, [one])))


def require_no_clash(state: FateState, renamed: Sequence[NewName]) -> None:
    """One of two ratings would be lost."""
    for holder, one, other in _clashes(state, renamed):
        raise Invalid(
            f"{holder} has ratings in both {one} and {other}, which would get the same name. "
            "Choose another name, or take one of them off that sheet."
        )


def _clashes(state: FateState, renamed: Sequence[NewName]) -> Iterator[tuple[str, str, str]]:
    now = NewNames(renamed)
    for holder, skills in _rated(state) if renamed else ():
        seen: dict[str, str] = {}
        for skill in skills:
            if (other := seen.setdefault(match_key(now(skill)), skill)) != skill:
                yield holder, other, skill


def _rated(state: FateState) -> Iterator[tuple[str, Iterable[str]]]:
    for who, sheet in state.own.sheets.items():
        yield state.name(who), [skill.name for skill in sheet.skills]
    for template in state.play.templates.values():
        yield f"The template {template.name}", template.fields.get("skills", ())
