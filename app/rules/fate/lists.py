"""Editing the campaign's lists, and what becomes of them when the preset changes."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from app.rules import limits
from app.rules.core.campaign import UpdateCampaign
from app.rules.engine.command import GM_ONLY, Command, Form
from app.rules.engine.event import Event
from app.rules.fate import lasting, presets, renaming, skill_roles
from app.rules.fate.limits import IN_ROLE, TRACKS
from app.rules.fate.presets import HouseRulesSet, Preset, SlotForms, TrackForms, in_force
from app.rules.fate.skill_roles import NewName, NewNames, SkillRulesSet, SkillsRenamed, rules_of
from app.rules.fate.skill_state import OwnName, RoleName, SkillRole, SkillRules
from app.rules.fate.state import FateGame, FateSettings, FateState, HouseRules, SetAside
from app.rules.values import Keyword, Name, V, match_key

ListName = Literal["skills", "tracks", "slots", "roles"]
Roles = dict[RoleName, Annotated[list[Name], Field(max_length=IN_ROLE)]]


class ListsKept(Event, type="fate.lists_kept", play=False):
    """The campaign's own lists have outlasted a change of preset."""

    lists: Annotated[tuple[ListName, ...], Field(max_length=len(get_args(ListName)))]


class ListsSetAside(Event, type="fate.lists_set_aside"):
    lists: SetAside

    def apply(self, state: FateState) -> FateState:
        others = (one for one in state.own.set_aside if one.preset != self.lists.preset)
        state = SkillRulesSet(rules_of(state).but(roles=())).apply(state)
        return state.with_own(house=HouseRules(), set_aside=(*others, self.lists))


class ListsRestored(Event, type="fate.lists_restored"):
    preset: Keyword

    def apply(self, state: FateState) -> FateState:
        lists = {one.preset: one for one in state.own.set_aside}[self.preset]
        others = tuple(one for one in state.own.set_aside if one is not lists)
        state = SkillRulesSet(rules_of(state).but(roles=lists.roles)).apply(state)
        return state.with_own(house=lists.house, set_aside=others)


class SkillForm(Form):
    name: Name
    was: Name | None = Field(None, description="Its name until now, so that it keeps its role and ratings.")


def _from_names(skills: object) -> object:
    return list(map(presets.from_name, skills)) if isinstance(skills, list) else skills


_SO_MANY = Field(min_length=1, max_length=limits.ON_SHEET)
_Rows = Annotated[list[SkillForm], _SO_MANY]
SkillForms = Annotated[
    _Rows, BeforeValidator(_from_names, json_schema_input_type=Annotated[list[Name], _SO_MANY] | _Rows)
]


class Customize(Command):
    """Edit the campaign's skills and their roles, its stress tracks or its consequence slots."""

    roles = GM_ONLY
    deed = "the change to the campaign's lists"

    type: Literal["campaign.customize"] = "campaign.customize"
    skills: SkillForms | None = None
    tracks: TrackForms | None = None
    slots: SlotForms | None = None
    skill_roles: Roles | None = Field(None, description="The skills for each role that is named.")
    reset: bool = Field(False, description="Go back to the preset's lists first.")

    def run(self, game: FateGame) -> None:
        state = game.state
        presets.require_distinct((form.name for form in self.skills or ()), "skill")
        new_names, names = self.renamed_skills(state)
        skill_roles.require_no_clash(state, new_names)
        new_tracks = self.renamed_tracks(state)

        renamed = SkillsRenamed(new_names).apply(state) if new_names else state
        usual = presets.under_names(presets.of(state), SkillRules(names))
        now = self.spelling(new_names)
        house = self._house(HouseRules() if self.reset else renamed.own.house, usual, now, new_tracks)
        rules = SkillRules(names, self._roles(() if self.reset else rules_of(renamed).roles, usual, now))

        if new_names:
            game.record(SkillsRenamed(new_names))
        if rules != rules_of(game.state):
            game.record(SkillRulesSet(rules))
        if house != game.state.own.house:
            game.record(HouseRulesSet(house))
        if new_tracks:
            following = (who for who, sheet in state.own.sheets.items() if sheet.tracks is None)
            game.record(renaming.TracksRenamed(None, tuple(following), new_tracks))
        if self.tracks is not None or self.reset:
            before = () if self.reset else lasting.tracks(state, None)
            _set_lasting(game, lasting.among(self.tracks or (), before, new_tracks))

    def renamed_skills(self, state: FateState) -> tuple[tuple[NewName, ...], tuple[OwnName, ...]]:
        """The renamings, and what the campaign then calls the books' skills."""
        rules, forms = rules_of(state), self.skills or ()
        listed, staying = set(in_force(state).skills), {form.name for form in forms}
        pairs = {form.was: form.name for form in forms if form.was and form.was in listed}
        if self.reset:
            ours = (one for one in rules.names if one.book in presets.of(state).skills)
            pairs = {one.skill: one.book for one in ours if one.skill not in staying} | pairs
        renamed = tuple(NewName(was, now) for was, now in pairs.items() if was != now)
        if not self.reset and not pairs:
            renamed = skill_roles.replaced_in_place(state, [form.name for form in forms])
        return renamed, skill_roles.names_after(rules, renamed)

    def renamed_tracks(self, state: FateState) -> tuple[renaming.Renaming, ...]:
        return renaming.found(in_force(state).tracks, self.tracks or ())

    def spelling(self, renamed: Sequence[NewName]) -> NewNames:
        """Tracks and roles may still call a skill by the name that this command takes from it."""
        return NewNames(renamed)

    def _house(
        self, house: HouseRules, usual: Preset, now: NewNames, new_tracks: Sequence[renaming.Renaming]
    ) -> HouseRules:
        slots = usual.slots if house.slots is None else house.slots
        if self.slots is not None:
            slots = presets.read_slots(self.slots)
        if self.skills is not None:
            house = house.but(skills=_unless_usual(tuple(form.name for form in self.skills), usual.skills))
        if self.tracks is not None:
            tracks = (one.but(skill=one.skill and now(one.skill)) for one in presets.read_tracks(self.tracks))
            house = house.but(tracks=_unless_usual(tuple(tracks), usual.tracks))
        return house.but(slots=_unless_usual(renaming.in_slots(slots, new_tracks), usual.slots))

    def _roles(self, held: Sequence[SkillRole], usual: Preset, now: NewNames) -> tuple[SkillRole, ...]:
        chosen = {one.role: one.skills for one in held}
        for role, skills in (self.skill_roles or {}).items():
            chosen[role] = tuple({match_key(now(skill)): now(skill) for skill in skills}.values())
        by_book = skill_roles.roles(usual).items()
        return tuple(SkillRole(role, chosen[role]) for role, one in by_book if chosen.get(role, one) != one)


class Update(UpdateCampaign):
    """Rename the campaign, change some of its settings, or write the GM's notes."""

    deed = "what the new settings changed in play"  # a vote's close, or the lists. Settings are never undone

    type: Literal["campaign.update"] = "campaign.update"
    lists: Literal["keep", "preset"] = Field(
        "keep",
        description="If the preset changes: keep the campaign's edited lists, or use the new preset's. "
        "Lists that are set aside come back with their preset.",
    )

    def run(self, game: FateGame) -> None:
        was, edited = FateSettings.of(game.state).preset, edited_lists(game.state)
        lasts = lasting_in_force(game.state)
        super().run(game)
        preset, own = FateSettings.of(game.state).preset, game.state.own
        if preset == was:
            return
        if edited and self.lists == "keep":
            game.record(ListsKept(edited))
            return
        if edited:
            game.record(ListsSetAside(SetAside(was, own.house, rules_of(game.state).roles, lasts)))
        returning = next((one for one in own.set_aside if one.preset == preset), None)
        if returning:
            game.record(ListsRestored(preset))
        if edited or returning:
            _set_lasting(game, returning.lasting if returning else ())


def edited_lists(state: FateState) -> tuple[ListName, ...]:
    """Those that no longer follow the preset."""
    house = state.own.house
    own: Mapping[ListName, object] = {
        "skills": house.skills,
        "tracks": lasting_in_force(state) or house.tracks,
        "slots": house.slots,
        "roles": rules_of(state).roles or None,
    }
    return tuple(name for name, held in own.items() if held is not None)


def is_edited(state: FateState) -> bool:
    return in_force(state) != presets.of(state) or bool(lasting_in_force(state))


def lasting_in_force(state: FateState) -> tuple[str, ...]:
    return tuple(track.name for track in in_force(state).tracks if track.name in lasting.tracks(state, None))


def _set_lasting(game: FateGame, names: tuple[str, ...]) -> None:
    """A lasting track that has left the list with ticks on it stays lasting, or a fight would clear them."""
    state = game.state
    ticked = {tick.track for sheet in state.own.sheets.values() for tick in sheet.ticks}
    away = ticked - {track.name for track in in_force(state).tracks}
    lasting.write(game, None, (*names, *(one for one in lasting.tracks(state, None) if one in away))[:TRACKS])


def _unless_usual(listed: V, usual: V) -> V | None:
    """A list that equals the preset's goes on following the preset."""
    return None if listed == usual else listed
