"""Fate's lists as a house-rules file holds them: in full, so that the file can be read by itself."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from pydantic import Field

from app.rules import limits
from app.rules.core.house_rules import Lists
from app.rules.engine.command import Command
from app.rules.fate import conditions, lasting, renaming, skill_roles
from app.rules.fate.condition_lists import ConditionForm, ListConditions
from app.rules.fate.limits import CONDITIONS
from app.rules.fate.lists import Customize, Roles, SkillForm
from app.rules.fate.presets import BOOK_SKILLS, SlotForms, TrackForms, in_force
from app.rules.fate.skill_roles import NewName, NewNames
from app.rules.fate.skill_state import OwnName
from app.rules.fate.state import FateState
from app.rules.refusal import Invalid
from app.rules.values import Name


class FateLists(Lists):
    skills: Annotated[list[Name], Field(min_length=1, max_length=limits.ON_SHEET)]
    renamed: dict[Name, Name] = Field({}, description="From a book's name for a skill to the campaign's.")
    skill_roles: Roles = Field({}, description="A role that is left out is the preset's.")
    tracks: TrackForms
    slots: SlotForms
    conditions: Annotated[list[ConditionForm], Field(min_length=1, max_length=CONDITIONS)] | None = None

    @classmethod
    def of(cls, state: FateState) -> Self:
        preset, lasts = in_force(state), lasting.tracks(state, None)
        return cls.model_validate(
            {
                "skills": preset.skills,
                "renamed": {one.book: one.skill for one in skill_roles.rules_of(state).names},
                "skill_roles": skill_roles.roles(preset),
                "tracks": [vars(track) | {"lasting": track.name in lasts} for track in preset.tracks],
                "slots": list(map(vars, preset.slots)),
                "conditions": list(map(vars, conditions.listed(state))),
            }
        )

    def commands(self, state: FateState) -> Iterator[Command]:
        if unknown := [name for name in self.renamed if name not in BOOK_SKILLS]:
            raise Invalid(f"Only the books' skills can be listed as renamed, and {unknown[0]} is not one.")
        yield _Adopt(
            reset=True,
            skills=[SkillForm(name=name) for name in self.skills],
            tracks=self.tracks,
            slots=self.slots,
            skill_roles=self.skill_roles,
            names=skill_roles.own_names(self.renamed),
            new_tracks=self._renamed_tracks(state),
        )
        yield ListConditions(conditions=self.conditions)

    def _renamed_tracks(self, state: FateState) -> tuple[renaming.Renaming, ...]:
        """A file cannot say what a track was called here. One that is alike, in the same place, is it."""
        tracks = in_force(state).tracks
        old = {one.name: (one.boxes, bool(one.skill)) for one in tracks}
        new = {one.name: (tuple(one.boxes), bool(one.skill)) for one in self.tracks}
        return tuple(one for one in renaming.found(tracks, self.tracks) if old[one.was] == new[one.track])


class _Adopt(Customize):
    """The lists are in their final names. Tracks are matched with those from before any change of preset."""

    names: tuple[OwnName, ...]
    new_tracks: tuple[renaming.Renaming, ...]

    def renamed_skills(self, state: FateState) -> tuple[tuple[NewName, ...], tuple[OwnName, ...]]:
        was, now = skill_roles.rules_of(state), skill_roles.rules_of(state).but(names=self.names)
        pairs = {
            was.called(book): now.called(book) for book in BOOK_SKILLS if was.called(book) != now.called(book)
        }
        return tuple(NewName(old, new) for old, new in pairs.items()), self.names

    def renamed_tracks(self, state: FateState) -> tuple[renaming.Renaming, ...]:
        return self.new_tracks

    def spelling(self, renamed: Sequence[NewName]) -> NewNames:
        return NewNames(())
