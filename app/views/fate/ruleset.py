"""This ruleset's answers to what pages and the API ask."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from app.rules.engine import problems
from app.rules.fate import conceding, exchanges, harm, spreads
from app.rules.fate.milestones import GrowthSet, MilestoneAwarded
from app.rules.fate.spending import Grew
from app.rules.fate.state import OPPOSING, POOL, FateSettings, FateState, Mob, Own, Roll, Stage
from app.rules.fate.unearned import EditReported
from app.rules.refusal import Forbidden
from app.rules.state import Character
from app.rules.values import Id
from app.views.advice import Remark
from app.views.caches import cached
from app.views.document_types import AspectView
from app.views.fate import (
    advice,
    answering,
    aspect_tools,
    board,
    chances,
    contests,
    credit,
    dialogs,
    growth,
    invoking,
    printed,
    recovery,
    sheet,
    staging,
    turn,
    world,
)
from app.views.fate import sentences as sentences
from app.views.fate.calls import FateCallViews, called_skills
from app.views.fate.example import EXAMPLE
from app.views.fate.house_rules import FateHouseViews
from app.views.fate.making import FateMaking
from app.views.fate.orders import FateOrderViews
from app.views.fate.roll_stats import FateRollStats
from app.views.fate.spreads import split_prompt
from app.views.part import Choice, Folded, Named, Part
from app.views.ruleset import RulesetViews
from app.views.viewer import Audience, Viewer


class FateViews(RulesetViews):
    name = "fate"
    title = "Fate"
    blurb = "Core, Condensed or Accelerated: aspects, stress and four Fate dice"
    round_name = "Exchange"
    encounter_name = "twist"
    sample_dice = "4dF"
    wait_words = MappingProxyType(
        {
            "oppose": "to defend",
            "ready": "to invoke or let it stand",
            "harm": "to take the hit",
            "contest": "to roll",
            "split": "to split the shifts",
            "compel": "to answer a compel",
        }
    )
    mild_words = MappingProxyType(
        {
            "turn.next": "the next in order",
            "roll.oppose": "the best defense",
            "roll.decline": "no defense",
            "roll.ready": "it stands",
            "harm.take": "stress",
            "contest.forfeit": "a forfeit",
        }
    )
    opening_field = "kind"
    ways_to_play = (Named("contest", "Contest"),)
    between_scenes = (Named("award", "Milestone"),)
    growth_events = (MilestoneAwarded.type, Grew.type, GrowthSet.type, EditReported.type)
    example = EXAMPLE
    calls = FateCallViews()
    orders = FateOrderViews()
    making = FateMaking()
    house = FateHouseViews()
    roll_stats = FateRollStats()
    credit = "\n".join((credit.CORE_AND_ACCELERATED, credit.CONDENSED, credit.TRADEMARK))

    def gauge(self, audience: Audience[Own], character: Character) -> Part:
        return sheet.gauge(audience, character)

    def sheet(self, viewer: Viewer[Own], character: Character) -> Part:
        return sheet.body(viewer, character)

    def sheet_keys(self, viewer: Viewer[Own], character: Character) -> dict[str, object]:
        return sheet.keys(viewer, character)

    def outlooks(self, viewer: Viewer[Own], character: Character) -> tuple[Part, ...]:
        return tuple(recovery.outlook(viewer, character, held) for held in character.consequences)

    def printed(self, viewer: Viewer[Own], character: Character) -> Part:
        return printed.printed(viewer, character)

    def growth(self, viewer: Viewer[Own], character: Character, editable: bool) -> Part | None:
        return growth.standing(viewer, character, editable)

    def advice(self, state: FateState, character: Character) -> tuple[Remark, ...]:
        return advice.advice(state, character)

    def editor_fields(self, viewer: Viewer[Own], character: Character | None) -> dict[str, object]:
        return sheet.editor_fields(viewer, character)

    def board(self, audience: Audience[Own]) -> Part:
        return board.table(audience)

    def board_keys(self, viewer: Viewer[Own]) -> dict[str, object]:
        return board.keys(viewer) | growth.keys(viewer)

    def prompts(self, viewer: Viewer[Own], characters: Sequence[Id]) -> Iterator[Part]:
        yield from answering.compel_prompts(viewer, characters)
        yield from growth.invitations(viewer, characters)
        yield from self._play_prompts(viewer, characters)
        yield from answering.afterwards_prompts(viewer, characters)

    def _play_prompts(self, viewer: Viewer[Own], characters: Sequence[Id]) -> Iterator[Part]:
        state = viewer.state
        rolls, conflict = state.own.open_rolls.values(), state.running
        contest, aimed = state.own.running_contest, spreads.to_split(state)
        if contest:
            yield from contests.prompts(viewer, contest, characters)
        if aimed and aimed.initiator in characters:
            yield split_prompt(viewer, aimed)
        for roll in sorted(rolls, key=lambda roll: not any(who in characters for who in roll.rollers)):
            yield from self._roll_prompts(viewer, roll, characters)
        if state.own.roll:
            return
        if conflict is None:
            rolling = set(viewer.audience.ruleset.rolling(state))
            for who in (who for who in characters if who not in rolling):
                folded = viewer.audience.folded(f"free-{who}")
                title = f"Make a roll for {state.name(who)}"
                yield Folded(f"free-{who}", title) if folded else turn.free_roll_prompt(viewer, who)
        elif conflict.turn and conflict.turn in characters and not state.is_rolling(conflict.turn):
            prompt = turn.next_prompt if exchanges.chooser(state) else turn.turn_prompt
            yield prompt(viewer, conflict.turn)

    def _roll_prompts(self, viewer: Viewer[Own], roll: Roll, characters: Sequence[Id]) -> Iterator[Part]:
        if roll.stage is Stage.DECIDED:
            if (struck := harm.struck(roll)) and struck in characters:
                yield answering.hit_prompt(viewer, roll, struck)
            return
        if roll.stage is Stage.DECLARED and roll.target and roll.target in characters:
            yield answering.defend_prompt(viewer, roll, roll.target)
        yield from invoking.prompts(viewer, roll, characters)

    def edition(self, state: FateState) -> str:
        return f"Fate {FateSettings.of(state).preset.capitalize()}"

    def gm_prompts(self, viewer: Viewer[Own]) -> Iterator[Part]:
        state = viewer.state
        rolls, conflict = state.own.open_rolls, state.running
        if conflict is None:  # the GM is then prompted only for characters who are rolling or waited on
            prompted = {
                *viewer.audience.ruleset.rolling(state),
                *(w.character for w in viewer.audience.waits),
            }
            yield from answering.afterwards_prompts(viewer, set(viewer.characters) - prompted)
        elif exchanges.opener_is_open(state) and len(conflict.order) > 1:
            yield turn.opener_prompt(viewer)
        for roll in rolls.values():
            passive = roll.stage is Stage.THROWN and roll.target is None and roll.fixed is None
            if passive and not (conflict and any(map(conflict.has, viewer.characters))):
                yield from invoking.invoke_card(viewer, roll, OPPOSING, [POOL])
        yield from growth.edit_notices(viewer)

    def entry_aspects(self, viewer: Viewer[Own], entry: Id) -> Sequence[AspectView]:
        return world.entry_aspects(viewer, entry)

    def revealed(self, before: FateState, after: FateState) -> Iterator[str]:
        return world.revealed(before, after)

    def in_zones(self, audience: Audience[Own]) -> Mapping[Id, Part]:
        return staging.in_zones(audience)

    def zone_form(self, viewer: Viewer[Own], zone: Id) -> Part:
        return staging.NewZoneAspect(zone)

    def token_choices(self, viewer: Viewer[Own], character: Id) -> Iterator[Choice]:
        return staging.token_choices(viewer, character)

    def at_hand(self, audience: Audience[Own]) -> Part:
        return staging.players_aspects(audience)

    def dialog(self, viewer: Viewer[Own], name: str, character: Id | None) -> Part:
        match name:
            case "scene":
                return dialogs.scene_tools(viewer)
            case "award":
                return growth.award_form(viewer)
            case "milestone":
                return growth.choices(viewer, character)
            case "contest":
                return contests.form(viewer)
            case "conditions":
                return recovery.condition_list(viewer)
            case "lists":
                return dialogs.lists(viewer, character)
        if name.startswith("recovery-") and character:
            return recovery.tools(viewer, character, name.removeprefix("recovery-"))
        if name.startswith("aspect-"):
            return aspect_tools.aspect_tools(viewer, name.removeprefix("aspect-"))
        return super().dialog(viewer, name, character)

    def preview(self, viewer: Viewer[Own], name: str, fields: Mapping[str, object]) -> Part:
        if name not in ("odds", "stunts"):
            return super().preview(viewer, name, fields)
        picks = problems.read(chances.Picks, fields)
        if not viewer.plays(viewer.character(picks.character)):
            raise Forbidden("not_yours", "Those odds are for the character's own player.")
        if name == "stunts":
            return turn.stunts_for(viewer.state, str(fields.get("prompt", "")), picks)
        if "called" in fields:
            return called_skills(viewer, str(fields["called"]), picks) or chances.Chances()
        if "defending" not in fields:
            return turn.odds_of(viewer, picks)
        rolls = viewer.state.own.open_rolls.values()
        roll = next((one for one in rolls if one.target == picks.character and not one.thrown), None)
        if roll is None:
            return chances.Chances()  # the roll has gone since the page asked
        return answering.defend_prompt(viewer, roll, picks.character, picks.stunts, picks.tied).defenses

    def without_bargaining(self, state: FateState) -> str | None:
        reward = (
            "It earns a fate point when the conflict ends, and one more for each consequence taken in it."
        )
        return reward if conceding.by_the_book(state) else None

    def head_counts(self, state: FateState) -> Mapping[Id, int]:
        return _head_counts(state.own.mobs)

    def level(self, state: FateState, character: Id) -> tuple[int, int]:
        return sheet.level(state, character)


@cached
def _head_counts(everyone: Mapping[Id, Mob]) -> Mapping[Id, int]:
    return {who: mob.count for who, mob in everyone.items()}
