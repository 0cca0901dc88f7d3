"""This ruleset's answers to what pages and the API ask."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from app.rules.engine import problems
from app.rules.engine.waiting import Wait
from app.rules.pilgrims.stamina import Rest
from app.rules.pilgrims.state import Own, PilgrimsState
from app.rules.state import Character, State
from app.rules.values import Id
from app.views import gm
from app.views.advice import Remark
from app.views.caches import cached
from app.views.line import Line, public
from app.views.part import Choice, Folded, Part, Prompt
from app.views.pilgrims import advice, aftermath, answering, board, builder, printed, sentences, sheet, turn  # noqa: F401
from app.views.pilgrims.calls import PilgrimsCallViews
from app.views.pilgrims.example import EXAMPLE, turn_hint
from app.views.pilgrims.house_rules import OutOfUse, PilgrimsHouseViews, out_of_use
from app.views.pilgrims.making import PilgrimsMaking
from app.views.pilgrims.orders import PilgrimsOrderViews
from app.views.pilgrims.roll_stats import PilgrimsRollStats
from app.views.ruleset import RulesetViews
from app.views.viewer import Audience, Viewer


class PilgrimsViews(RulesetViews):
    name = "pilgrims"
    title = "Pilgrim's Passages"
    blurb = "Stamina, Stakes, Justifications and 2D6"
    wait_words = MappingProxyType(
        {
            "oppose": "to oppose or decline",
            "ready": "to be ready",
            "join": "to join or stay out",
            "justify": "to add Justifications",
            "harm": "to take harm",
            "degrade": "to pick an item",
        }
    )
    mild_words = MappingProxyType(
        {
            "roll.decline": "they decline",
            "roll.ready": "ready as they are",
            "roll.stay_out": "they stay out",
            "roll.done": "nothing more",
            "harm.take": "it comes off Stamina",
        }
    )
    opening_field = "initiator"
    example = EXAMPLE
    calls = PilgrimsCallViews()
    house = PilgrimsHouseViews()
    orders = PilgrimsOrderViews()
    making = PilgrimsMaking()
    roll_stats = PilgrimsRollStats()

    def round_title(self, number: int) -> str:
        return super().round_title(number) if number else "Opening Turn"

    def during(self, number: int) -> str:
        return super().during(number) if number else "the opening Turn"

    def round_begins(self, number: int, order: str) -> Line:
        if number:
            return super().round_begins(number, order)
        return public("The initiator takes the opening Turn.", "aside")

    def gauge(self, audience: Audience[Own], character: Character) -> Part:
        return sheet.gauge(audience, character)

    def sheet(self, viewer: Viewer[Own], character: Character) -> Part:
        return sheet.body(viewer, character)

    def outlooks(self, viewer: Viewer[Own], character: Character) -> tuple[Part, ...]:
        return tuple(OutOfUse() for _ in out_of_use(viewer.state, character.id))

    def printed(self, viewer: Viewer[Own], character: Character) -> Part:
        return printed.printed(viewer, character)

    def sheet_keys(self, viewer: Viewer[Own], character: Character) -> dict[str, object]:
        return sheet.keys(viewer, character)

    def board(self, audience: Audience[Own]) -> Part | None:
        return board.board(audience)

    def board_keys(self, viewer: Viewer[Own]) -> dict[str, object]:
        return board.keys(viewer)

    def prompts(self, viewer: Viewer[Own], characters: Sequence[Id]) -> Iterator[Part]:
        roll, conflict = viewer.state.own.roll, viewer.state.running
        if roll and roll.aftermath:
            yield from aftermath.prompts(viewer, roll, characters)
        elif roll:
            yield from answering.oppose_prompts(viewer, roll, characters)
            yield from builder.builders(viewer, roll, characters)
            yield from answering.join_prompts(viewer, roll, characters)
        elif conflict is None:
            for who in characters:
                folded = viewer.audience.folded(f"free-{who}")
                title = f"Make a Roll for {viewer.state.name(who)}"
                yield Folded(f"free-{who}", title) if folded else turn.free_roll_prompt(viewer, who)
        elif conflict.turn and conflict.turn in characters:
            yield turn.turn_prompt(viewer, conflict.turn)

    def gm_prompts(self, viewer: Viewer[Own]) -> Iterator[Part]:
        state = viewer.state
        roll, thrown, conflict = state.own.roll, state.own.last_roll, state.running
        if roll:
            if not roll.aftermath:
                yield from builder.gm_prompts(viewer, roll)
            return
        if scars := aftermath.scar_prompt(viewer):
            yield scars
        if conflict and thrown and thrown.conflict == conflict.id:
            winner = next(
                (side.party for side in thrown.roll.sides if side.roller == thrown.result.winner), None
            )
            yield gm.settles_it(viewer, winner or (conflict.situation if thrown.result.outcome else None))
        if conflict is None and _has_a_party(state.play.characters):
            rest = Choice("Rest the party", viewer.may(Rest()), "full Stamina, weapons loaded")
            yield Prompt("rest", "", (rest,))

    def advice(self, state: State[Own], character: Character) -> tuple[Remark, ...]:
        return advice.advice(state, character)

    def preview(self, viewer: Viewer[Own], name: str, fields: Mapping[str, object]) -> Part:
        match name:
            case "harm":
                return aftermath.harm_note(viewer, fields)
            case "load":
                return sheet.load_preview(viewer.state, problems.read(sheet.Loads, fields))
        return super().preview(viewer, name, fields)

    def hint(self, gm: Viewer[Own], wait: Wait) -> str | None:
        if wait.owes == "turn" and wait.character:
            return turn_hint(gm, wait.character)
        return super().hint(gm, wait)

    def level(self, state: PilgrimsState, character: Id) -> tuple[int, int]:
        held = state.own.sheets[character]
        return held.stamina, held.max_stamina


@cached
def _has_a_party(everyone: Mapping[Id, Character]) -> bool:
    return any(one.is_players for one in everyone.values())
