"""A called Roll: building it and throwing it, with the parts of any other Roll."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from app.rules.core.call_state import Standing
from app.rules.core.called_rolls import Asked
from app.rules.core.calls import DeclineCall
from app.rules.engine.command import Command
from app.rules.engine.deciding import Trial
from app.rules.pilgrims.calls import AnswerCall
from app.rules.pilgrims.justifications import Justify, Strike
from app.rules.pilgrims.side_rolls import holding
from app.rules.pilgrims.stamina import unpromised
from app.rules.pilgrims.state import Own, PilgrimsSettings, PilgrimsState, Roll, open_roll
from app.rules.values import Id
from app.views.calls.seam import CallViews, Tone
from app.views.part import Choice, Move, Part, Piece, Prompt
from app.views.pilgrims import aftermath, answering, board, builder, previews
from app.views.pilgrims.chips import Chips, chips, uncounted
from app.views.pilgrims.turn import LAST_STAMINA
from app.views.viewer import WORDS, Audience, Viewer
from app.views.words import figure, listed, percent, signed

_TONES: Mapping[str, Tone] = {"success": "good", "mixed": "middling", "failure": "bad"}


class CalledPrompt(Piece):
    template = "pilgrims/_called.html"

    name: str
    stakes: str
    terms: str
    warning: str | None
    real_dice: bool
    throw: Choice
    decline: Choice
    chips: Chips | None
    boosts: builder.Boosts


class Situation(Piece):
    """For the GM to add to someone's Roll."""

    template = "pilgrims/_situation.html"

    add: Move


class _InRoll(Viewer[Own]):
    """Sees a called Roll as the one in hand, and names it in every move."""

    def __init__(self, viewer: Viewer[Own], roll: Id) -> None:
        super().__init__(viewer.audience.seeing(holding(viewer.state, roll)), viewer.seat)
        self._plain = viewer  # the rules are asked about the state as it is
        self.roll: Roll = open_roll(self.state)

    def may(self, command: Command | str, /, needs: Collection[str] | None = None, **fields: object) -> Move:
        return self._plain.may(
            self._named(command) if isinstance(command, Command) else command, needs, **fields
        )

    def tries(self, command: Command, needs: Collection[str] = ()) -> tuple[Move, Trial | None]:
        return self._plain.tries(self._named(command), needs)

    def _named(self, command: Command) -> Command:
        return command.model_copy(update={"roll": self.roll.id})


class PilgrimsCallViews(CallViews):
    die = 6
    tones = _TONES
    usual = range(-2, 6)
    stakes = True

    def difficulty(self, difficulty: int) -> str:
        return f"{signed(-difficulty)} to the Roll" if difficulty else "a plain Roll"

    def against(self, difficulty: int | None) -> str:
        if difficulty is None:
            return "at a secret difficulty"
        return f"at {signed(-difficulty)}" if difficulty else ""

    def total(self, total: int) -> str:
        return figure(total)

    def outcome(self, standing: Standing) -> str:
        return "Mixed results" if standing.outcome == "mixed" else (standing.outcome or "").title()

    def additions(self, state: PilgrimsState, roll: Id) -> str:
        given = state.own.side_rolls[roll].justifications
        return listed((f"{one.label} {signed(one.modifier)}" for one in given), most=5)

    def roll_keys(self, viewer: Viewer[Own], asked: Asked) -> dict[str, object]:
        roll, task = viewer.state.own.side_rolls[asked.answer.id], asked.task
        return board.roll_keys(viewer, roll, None if task.secret or roll.thrown else -task.difficulty)

    def prompts(self, viewer: Viewer[Own], asked: Asked) -> Iterator[Part]:
        viewer, task, who = _InRoll(viewer, asked.answer.id), asked.task, asked.answer.character
        state, roll = viewer.state, viewer.roll
        if roll.aftermath:
            yield from aftermath.prompts(viewer, roll, [who])
            return
        (side,), boosts = roll.sides, builder.boosts(viewer, roll, [who])
        throw = viewer.may(AnswerCall(character=who))
        note = (
            "" if throw.reason or unpromised(state, who) < 0 else previews.roll_cost(viewer.audience, [who])
        )
        if not task.secret and (odds := board.chances(roll, side, -task.difficulty)):
            note += f" · success {percent(odds.good)}, mixed {percent(odds.middling)}"
            boosts = builder.with_chances(boosts, roll, side, task.difficulty)
        against = self.against(None if task.secret else task.difficulty)
        yield CalledPrompt(
            id=f"called-{roll.id}",
            name=state.name(who),
            stakes=task.text,
            terms=", ".join(filter(None, ["violent" * task.violent, against])),
            warning=LAST_STAMINA.format(state.name(who)) if unpromised(state, who) == 0 else None,
            real_dice=PilgrimsSettings.of(state).real_dice,
            throw=Choice(
                f"Roll with {signed(side.modifier)}" if side.modifier else "Roll", throw, note, "primary"
            ),
            decline=Choice("Decline", viewer.may(DeclineCall(character=who))),
            chips=chips(viewer, side, [who]),
            boosts=boosts,
        )

    def can_assist(self, state: PilgrimsState, asked: Asked) -> bool:
        return not state.own.side_rolls[asked.answer.id].thrown

    def assists(self, viewer: Viewer[Own], asked: Asked, characters: Sequence[Id]) -> Iterator[Part]:
        viewer = _InRoll(viewer, asked.answer.id)
        roll = viewer.roll
        helps = [one for who in characters for one in answering.helps(viewer, roll, roll.sides[0], who)]
        if helps and not roll.thrown:
            title = f"Help {viewer.state.name(roll.initiator)}"
            yield Prompt(f"help-{roll.id}", title, tuple(helps), asked.task.text)

    def gm_tools(self, audience: Audience[Own], asked: Asked) -> Iterator[Part]:
        roll = audience.state.own.side_rolls.get(asked.answer.id)
        if roll is None or roll.thrown:
            return
        gm = _InRoll(Viewer(audience, audience.state.gm), roll.id)
        strikes = (
            Choice(f"Strike {one.label} {signed(one.modifier)}", gm.may(Strike(justification=one.id)))
            for one in roll.justifications
        )
        if choices := (*uncounted(gm, roll), *strikes):
            yield Prompt(f"uncounted-{roll.id}", "", choices)
        add = gm.may(Justify(character=roll.initiator, label=WORDS, modifier=1), ["label", "modifier"])
        yield Situation(f"situation-{roll.id}", add)
