"""Fate's lists and sheets, as a preview of a change compares them."""

from collections.abc import Iterator, Mapping

from app.rules.fate import conditions, gear, healing, lasting, lists, presets, skill_roles, stress, stunts
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateSettings, FateState, Tick
from app.rules.state import Consequence
from app.rules.values import Id
from app.views.fate import list_words, recovery
from app.views.fate.due import when
from app.views.house_rules.seam import Facts, HouseViews, ListSummary, Question
from app.views.part import Named
from app.views.words import counted, listed, signed

# Keys of a character's view that are worded here, or that only repeat those.
_WORDED = frozenset(
    {"skills", "stunts", "stress", "tracks", "slots", "condition", "conditions", "consequences"}
)


class FateHouseViews(HouseViews):
    def lists(self, state: FateState) -> Iterator[ListSummary]:
        preset = in_force(state)
        tracks = listed((track.name for track in preset.tracks), most=4) or "none"
        summary = f"{counted(len(preset.skills), 'skill')}, and their roles. Stress: {tracks}. "
        summary += f"{counted(len(preset.slots), 'consequence slot')}."
        yield ListSummary("Skills, tracks and slots", summary, "lists", lists.is_edited(state))
        names = listed((one.name for one in conditions.listed(state)), most=6)
        unused = "" if conditions.in_use(state) else " They are switched off."
        yield ListSummary(
            "List of conditions", f"{names}.{unused}", "conditions", state.own.conditions is not None
        )

    def campaign(self, state: FateState) -> Facts:
        preset = in_force(state)
        roles = skill_roles.roles(preset).items()
        return {
            "Skills": preset.skills,
            "Stress tracks": tuple(map(list_words.track, preset.tracks)),
            "Tracks that outlast a conflict": lists.lasting_in_force(state),
            "List of conditions": tuple(
                f"{one.name} ({one.severity}, {one.kind or 'any'} harm, {one.boxes} × {one.absorbs})"
                for one in conditions.listed(state)
            ),
            "Consequence slots": tuple(map(list_words.slot, preset.slots)),
            **{list_words.ROLES[role]: list_words.role(role, skills) for role, skills in roles},
        }

    def sheet(self, state: FateState, character: Id, keys: Mapping[str, object]) -> Facts:
        preset, sheet = in_force(state), state.own.sheets[character]
        tracks = () if character in state.own.mobs else stress.as_shown(preset, sheet)
        ties, lasts = stunts.ties_of(state, character), lasting.tracks(state, character)
        return {
            "Skills": tuple(f"{skill.name} {signed(skill.rating)}" for skill in sheet.skills),
            "Stunts": tuple(
                f"{one.name} ({listed(ties[one.id].skills)})" for one in sheet.stunts if one.id in ties
            ),
            "Stress": tuple(map(list_words.track, tracks)),
            "Ticked": tuple(f"{tick.track} box {tick.box}" for tick in sheet.ticks),
            "Slots": tuple(map(list_words.slot, stress.slots(preset, sheet))),
            "Outlasts a conflict": tuple(one.name for one in tracks if one.name in lasts),
            "Conditions that a hit can mark": tuple(
                one.name if boxes == 1 else f"{one.name} ({boxes} boxes)"
                for one, boxes in stress.condition_boxes(state, character).items()
                if boxes
            ),
            "Until it clears": tuple(recovery.displaced(state, character)),
            "Consequences": tuple(
                _consequence(state, character, one) for one in state.play.characters[character].consequences
            ),
            **super().sheet(state, character, {key: one for key, one in keys.items() if key not in _WORDED}),
        }

    def kept_aside(self, state: FateState, character: Id) -> Iterator[str]:
        preset, sheet = in_force(state), state.own.sheets[character]
        tracks = stress.tracks(preset, sheet)
        boxes = {Tick(track.name, box + 1) for track in tracks for box in range(len(track.boxes))}
        yield from (f"the tick on {tick.track} box {tick.box}" for tick in sheet.ticks if tick not in boxes)

        homeless = stress.without_a_slot(state, character)
        yield from (f"the {one.severity} consequence {one.name}" for one in homeless)

        arms = gear.arms_of(state, character)
        if gear.counting(state, character) != arms:
            yield from (one.name for one in arms.gear)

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
            (Named("preset", f"Use {theirs}. Yours come back with {was}"), Named("keep", "Keep yours")),
        )


def _consequence(state: FateState, character: Id, held: Consequence) -> str:
    due = healing.due(state, character, held)
    return f"{held.name} ({held.severity})" + (f", which clears {when(state, due)}" if due else "")
