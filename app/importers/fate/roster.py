"""A Fate sheet, as a row."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from app.importers import cells
from app.importers.cells import Unreadable, Warn
from app.importers.columns import CONSEQUENCES, FATE_POINTS, NONE, Column, Roster, as_number, heading_key
from app.importers.csv_out import Cell
from app.importers.fate import conditions, consequences, counts, gear, phrases, skills, ties, tracks
from app.rules.engine.command import Command
from app.rules.fate import extremes, lasting, milestones, stress
from app.rules.fate.gear import arms_of
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateSettings, FateState, Tick
from app.rules.fate.stunts import ties_of
from app.rules.state import Character, State
from app.rules.values import match_key


def _yes_or_no(text: str, state: State, warn: Warn) -> bool:
    answer = {"yes": True, "true": True, "no": False, "false": False}.get(text.lower())
    if answer is None:
        raise Unreadable("Write yes or no.")
    return answer


ASPECTS = Column(
    "aspects",
    "Aspects",
    phrases.aspects,
    r"(other|additional|free)?aspects?\d*|(high)?concept|trouble|relationship",
    "River pilot; Owes everyone",
    lines=True,
)
SKILLS = Column("skills", "Skills", skills.read, "skill|approach(es)?", "Fight +3; Notice +2", lines=True)
STUNTS = Column(
    "stunts", "Stunts", phrases.stunts, r"stunts?\d*|stunts(and)?extras", "Name: what it does", lines=True
)
_CONCEPT = frozenset({"highconcept", "concept"})
_ONE_ASPECT = re.compile(r"(high)?concept|trouble|relationship|.*aspect\d+")
_ONE_STUNT = re.compile(r"stunt\d+")


class FateRoster(Roster):
    game = "Fate"
    telltales = frozenset({"refresh", "aspects", "stunts"})
    own = (
        Column("refresh", "Refresh", as_number),
        FATE_POINTS,
        ASPECTS,
        SKILLS,
        STUNTS,
        Column("weapon", "Weapon", gear.weapon, "weapons|weaponrating", rare=True, only_if_used=True),
        Column("armor", "Armor", gear.armor, "armou?r(rating)?", rare=True, only_if_used=True),
        Column(
            "gear",
            "Gear",
            gear.read,
            r"(gear|equipment)\d*",
            gear.HINT,
            lines=True,
            rare=True,
            only_if_used=True,
        ),
        Column("stress", "Stress Taken", tracks.ticks, hint=tracks.TICKS_HINT, rare=True),
        Column(
            "full_sheet",
            "Full Sheet",
            _yes_or_no,
            choices=("yes", "no"),
            gm_only=True,
            players_have=True,
            rare=True,
        ),
        Column("tracks", "Tracks", tracks.tracks, hint=tracks.TRACKS_HINT, gm_only=True, rare=True),
        Column(
            "slots", "Slots", tracks.slots, "consequenceslots", tracks.SLOTS_HINT, gm_only=True, rare=True
        ),
        Column(
            "extreme_used", "Extreme Used", _yes_or_no, choices=("yes", "no"), rare=True, only_if_used=True
        ),
        Column(
            "mob",
            "Mob",
            counts.mob,
            "mob(size|count)",
            counts.MOB_HINT,
            gm_only=True,
            rare=True,
            only_if_used=True,
        ),
        Column(
            "growth",
            "Growth",
            counts.growth,
            "(saved)?skillpoints?",
            counts.GROWTH_HINT,
            gm_only=True,
            rare=True,
            only_if_used=True,
        ),
    )

    def column(self, heading: str, state: State) -> Column | None:
        """A skill can have a column to itself, and so can conditions where they are in use."""
        if heading_key(heading) in ("condition", "conditions") and FateSettings.of(state).conditions:
            return CONSEQUENCES
        return super().column(heading, state) or (SKILLS if _skill(heading, state) else None)

    def precedence(self, heading: str, among: Sequence[str]) -> int:
        """A sheet's first aspect is its High Concept, and its second is its Trouble."""
        key = heading_key(heading)
        if key == "trouble" and not _CONCEPT.isdisjoint(map(heading_key, among)):
            return -1
        return -2 if key in _CONCEPT else 0

    def entry(self, heading: str, text: str, state: State) -> str:
        if cells.is_blank(text):
            return text
        if self.column(heading, state) is CONSEQUENCES:
            return conditions.as_consequences(text, state)
        if super().column(heading, state) is None:
            return f"{cells.listed(_skill(heading, state) or heading)}: {text}"
        if _ONE_ASPECT.fullmatch(heading_key(heading)):
            return phrases.as_one_aspect(text)
        return phrases.as_one_stunt(text) if _ONE_STUNT.fullmatch(heading_key(heading)) else text

    def fitted(self, fields: Mapping[str, Any], state: State, warn: Warn) -> Mapping[str, Any]:
        fields = consequences.with_tracks(fields, self.severities(fields, state))
        fields = counts.with_mob_stress(gear.gathered(fields, state, warn))
        return tracks.within_reach(fields, state, warn)

    def create(self, state: State) -> type[Command]:
        return consequences.CreateWithTracks

    def written_consequences(self, state: FateState, character: Character) -> str:
        return consequences.written(state, character)

    def unslotted(self, state: FateState, character: Character) -> int:
        return len(stress.without_a_slot(state, character.id))

    def severities(self, fields: Mapping[str, Any], state: State) -> Sequence[str]:
        return [*super().severities(fields, state), *(slot.severity for slot in fields.get("slots", ()))]

    def translated(self, cells: Mapping[str, str], state: State) -> Mapping[str, str]:
        was = cells.get("skills", "")
        if (now := skills.translated(was, state)) == was:
            return cells
        pairs = zip(*(skills.ratings(text, in_force(state).skills) for text in (was, now)), strict=False)
        names = {match_key(old): new for (old, _), (new, _) in pairs}
        stunts = {"stunts": ties.renamed(cells["stunts"], names)} if "stunts" in cells else {}
        return {**cells, "skills": now, **stunts}

    def cells(self, state: FateState, character: Character) -> Mapping[str, Cell]:
        sheet = state.own.sheets[character.id]
        ticked = (
            Tick(track.name, box)
            for track in stress.tracks(in_force(state), sheet)
            for box, checked in enumerate(stress.ticked(sheet, track), 1)
            if checked
        )
        arms, mob, tied = (
            arms_of(state, character.id),
            state.own.mobs.get(character.id),
            ties_of(state, character.id),
        )
        stunts = phrases.written_stunts(
            ((stunt.name, stunt.text, stunt.bonus) for stunt in sheet.stunts),
            [
                ties.Tie(tie.skills, tie.actions) if (tie := tied.get(one.id)) else None
                for one in sheet.stunts
            ],
        )
        return {
            "refresh": sheet.refresh,
            "aspects": phrases.written_aspects([aspect.name for aspect in sheet.aspects]),
            "skills": skills.written((skill.name, skill.rating) for skill in sheet.skills),
            "stunts": stunts,
            "weapon": arms.weapon or None,
            "armor": arms.armor or None,
            "gear": gear.written(arms.gear)
            or (NONE if any(gear.is_spoken_of(f"{one.name}. {one.text}") for one in sheet.stunts) else None),
            "extreme_used": "yes" if extremes.is_spent(state, character.id) else None,
            "mob": counts.written_mob(mob) if mob else None,
            "growth": counts.written_growth(milestones.growth(state, character.id)),
            "stress": tracks.written_ticks(ticked),
            "full_sheet": None if sheet.full == character.is_players else "yes" if sheet.full else "no",
            "tracks": None
            if sheet.tracks is None
            else tracks.written_tracks(
                sheet.tracks, lasting.tracks(state, character.id), lasting.tracks(state, None)
            ),
            "slots": None if sheet.slots is None else tracks.written_slots(sheet.slots),
        }

    def examples(self, state: State) -> Sequence[Mapping[str, Cell]]:
        listed = in_force(state).skills
        return [
            {
                "name": "Maren",
                "refresh": 3,
                "aspects": "Last of the river pilots; Owes everyone a favour",
                "skills": skills.written(zip(listed, (3, 2, 1), strict=False)),
                "stunts": "Reads the current (+2): when overcoming obstacles on the water",
                "notes": "Replace these two rows with your own.",
            },
            {
                "name": "Toll keeper",
                "aspects": "Rules are rules",
                "skills": skills.written([(listed[-1], 2)]),
            },
        ]


def _skill(heading: str, state: State) -> str | None:
    name = heading.strip()
    return skills.as_the_campaign_spells(name, state) or (name if match_key(name) in skills.USUAL else None)
