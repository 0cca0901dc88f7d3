"""This ruleset's answers to what pages and the API ask."""

from collections.abc import Iterator, Sequence

from app.rules.fate import conceding, exchanges, harm
from app.rules.fate.state import OPPOSING, POOL, FateState, Own, Stage
from app.rules.state import Character
from app.rules.values import Id
from app.views.fate import answering, board, dialogs, invoking, sentences, sheet, turn  # noqa: F401
from app.views.fate.annals import FateAnnals
from app.views.fate.example import EXAMPLE
from app.views.part import Choice, Part, Prompt
from app.views.ruleset import RulesetViews
from app.views.viewer import Audience, Viewer


class FateViews(RulesetViews):
    name = "fate"
    title = "Fate"
    blurb = "Core, Condensed or Accelerated: aspects, stress and four Fate dice"
    round_name = "Exchange"
    opening_field = "kind"
    example = EXAMPLE
    annals = FateAnnals()
    credit = (
        "The Fate ruleset is based on Fate Core System, Fate Accelerated Edition and Fate Condensed "
        "(faterpg.com), by Evil Hat Productions, LLC, used under the Creative Commons Attribution 3.0 "
        "licence (creativecommons.org/licenses/by/3.0). Fate is Evil Hat's trademark, "
        "and they do not endorse this app."
    )

    def gauge(self, audience: Audience[Own], character: Character) -> Part:
        return sheet.gauge(audience, character)

    def sheet(self, viewer: Viewer[Own], character: Character) -> Part:
        return sheet.body(viewer, character)

    def sheet_keys(self, viewer: Viewer[Own], character: Character) -> dict[str, object]:
        return sheet.keys(viewer, character)

    def editor_fields(self, viewer: Viewer[Own], character: Character | None) -> dict[str, object]:
        return sheet.editor_fields(viewer, character)

    def board(self, audience: Audience[Own]) -> Part:
        return board.table(audience)

    def board_keys(self, viewer: Viewer[Own]) -> dict[str, object]:
        return board.keys(viewer)

    def prompts(self, viewer: Viewer[Own], characters: Sequence[Id]) -> Iterator[Part]:
        state = viewer.state
        roll, conflict = state.own.roll, state.running
        yield from answering.compel_prompts(viewer, characters)
        if roll and roll.stage is Stage.DECIDED:
            if (struck := harm.struck(roll)) and struck in characters:
                yield answering.hit_prompt(viewer, roll, struck)
        elif roll:
            if roll.stage is Stage.DECLARED and roll.target and roll.target in characters:
                yield answering.defend_prompt(viewer, roll, roll.target)
            yield from invoking.prompts(viewer, roll, characters)
        elif conflict is None:
            yield from (turn.free_roll_prompt(viewer, who) for who in characters)
        elif conflict.turn and conflict.turn in characters:
            prompt = turn.next_prompt if exchanges.chooser(state) else turn.turn_prompt
            yield prompt(viewer, conflict.turn)

    def gm_prompts(self, viewer: Viewer[Own]) -> Iterator[Part]:
        state = viewer.state
        roll, conflict = state.own.roll, state.running
        if conflict is None:  # the GM is then prompted only for characters who are rolling
            rolling = viewer.audience.ruleset.rolling(state)
            yield from answering.compel_prompts(
                viewer, [one for one in viewer.characters if one not in rolling]
            )
        if roll and roll.stage is Stage.THROWN and roll.target is None:
            if not (conflict and any(map(conflict.has, viewer.characters))):
                yield invoking.invoke_prompt(viewer, roll, OPPOSING, [POOL])
        elif roll is None and conflict is None and state.play.characters:
            end = Choice(
                "End the scene", viewer.may("scene.end"), "clears stress, situation aspects and zones"
            )
            yield Prompt("end-scene", "", (end,))

    def dialog(self, viewer: Viewer[Own], name: str, character: Id | None) -> Part:
        match name:
            case "scene":
                return dialogs.scene_tools(viewer)
            case "lists":
                return dialogs.lists(viewer, character)
        return super().dialog(viewer, name, character)

    def without_bargaining(self, state: FateState) -> str | None:
        reward = (
            "It earns a fate point when the conflict ends, and one more for each consequence taken in it."
        )
        return reward if conceding.by_the_book(state) else None

    def level(self, state: FateState, character: Id) -> tuple[int, int]:
        return sheet.level(state, character)
