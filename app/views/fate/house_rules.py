"""Fate's lists and sheets, as a preview of a change compares them."""

from collections.abc import Iterator, Mapping

from app.rules.fate import lists, presets, skill_roles, stress, stunts
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateSettings, FateState, Tick
from app.rules.values import Id
from app.views.fate import list_words
from app.views.house_rules.seam import Facts, HouseViews, ListSummary, Question
from app.views.part import Named
from app.views.words import counted, listed, signed

# Keys of a character's view that are worded here, or that only repeat those.
_WORDED = frozenset({"skills", "stunts", "stress", "tracks", "slots", "condition"})


class FateHouseViews(HouseViews):
    def lists(self, state: FateState) -> Iterator[ListSummary]:
        preset = in_force(state)
        tracks = listed((track.name for track in preset.tracks), most=4) or "none"
        summary = f"{counted(len(preset.skills), 'skill')}, and their roles. Stress: {tracks}. "
        summary += f"{counted(len(preset.slots), 'consequence slot')}."
        yield ListSummary("Skills, tracks and slots", summary, "lists", lists.is_edited(state))

    def campaign(self, state: FateState) -> Facts:
        preset = in_force(state)
        roles = skill_roles.roles(preset).items()
        return {
            "Skills": preset.skills,
            "Stress tracks": tuple(map(list_words.track, preset.tracks)),
            "Consequence slots": tuple(map(list_words.slot, preset.slots)),
            **{list_words.ROLES[role]: list_words.role(role, skills) for role, skills in roles},
        }

    def sheet(self, state: FateState, character: Id, keys: Mapping[str, object]) -> Facts:
        preset, sheet = in_force(state), state.own.sheets[character]
        tracks = () if character in state.own.mobs else stress.as_shown(preset, sheet)
        ties = stunts.ties_of(state, character)
        return {
            "Skills": tuple(f"{skill.name} {signed(skill.rating)}" for skill in sheet.skills),
            "Stunts": tuple(
                f"{one.name} ({listed(ties[one.id].skills)})" for one in sheet.stunts if one.id in ties
            ),
            "Stress": tuple(map(list_words.track, tracks)),
            "Slots": tuple(map(list_words.slot, stress.slots(preset, sheet))),
            **super().sheet(state, character, {key: one for key, one in keys.items() if key not in _WORDED}),
        }

    def kept_aside(self, state: FateState, character: Id) -> Iterator[str]:
        preset, sheet = in_force(state), state.own.sheets[character]
        tracks = stress.tracks(preset, sheet)
        boxes = {Tick(track.name, box + 1) for track in tracks for box in range(len(track.boxes))}
        yield from (f"the tick on {tick.track} box {tick.box}" for tick in sheet.ticks if tick not in boxes)

        free = list(stress.slots(preset, sheet))
        for held in state.play.characters[character].consequences:
            if slot := stress.slot_for(free, held.severity, state.own.harm_kinds.get(held.id)):
                free.remove(slot)
            else:
                yield f"the {held.severity} consequence {held.name}"

        unlisted = skill_roles.off_the_list(state, (skill.name for skill in sheet.skills))
        yield from (f"{skill} {signed(sheet.rating(skill))}" for skill in unlisted)

    def warnings(self, state: FateState) -> Iterator[str]:
        return list_words.gaps(state)

    def question(self, before: FateState, after: FateState) -> Question | None:
        edited = lists.edited_lists(before)
        if not edited or presets.of(before) is presets.of(after):
            return None
        was, now = (FateSettings.of(state).preset.title() for state in (before, after))
        has_own = any(one.preset == now.lower() for one in before.own.set_aside)
        ours = listed(list_words.LISTS[name] for name in edited)
        theirs = f"those that you last had in {now}" if has_own else f"{now}'s"
        return Question(
            "lists",
            f"You have edited the {ours}. Which should {now} use?",
            (Named("preset", f"Use {theirs}. These come back with {was}"), Named("keep", "Keep these")),
        )
