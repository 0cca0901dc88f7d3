"""Treating a consequence, naming it afresh, and the GM's word on when it clears."""

from typing import Literal

from pydantic import Field

from app.rules.core import called_rolls, calls
from app.rules.core.call_state import Standing
from app.rules.core.consequences import consequence_of
from app.rules.core.onstage import require_onstage
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.fate import extremes, healing
from app.rules.fate.presets import in_force
from app.rules.fate.recovery_state import Due, Recovery
from app.rules.fate.sheets import SheetWritten, UpdateConsequence
from app.rules.fate.state import FateGame, FateState, Outcome, as_rating
from app.rules.refusal import AgainstRules, Forbidden
from app.rules.state import Character, Consequence
from app.rules.values import CharacterId, Id, Name

ON_ONESELF = 2  # what it adds to the difficulty
LEAD_IN = "Treat "


class TreatmentCalled(Event, type="fate.treatment_called"):
    character: CharacterId
    consequence: Id
    roll: Id

    def apply(self, state: FateState) -> FateState:
        return state.with_own(treatments={**state.own.treatments, self.consequence: self.roll})


class Treat(Command):
    """Call for a roll to treat a consequence. In Accelerated, which has no such roll, it begins to heal."""

    deed = "the treatment of {}"

    type: Literal["consequence.treat"] = "consequence.treat"
    character: Id = Field(description="Who has the consequence.")
    consequence: Id
    healer: Id | None = Field(None, description="Who rolls. Left out, they treat themselves, at +2.")
    skill: Name | None = Field(None, description="Left out, the healer chooses.")

    def run(self, game: FateGame) -> Id | None:
        patient, healer = game.character(self.character), game.character(self.healer or self.character)
        held = consequence_of(patient, self.consequence)
        if not (game.actor.is_gm or game.actor.id in (patient.seat, healer.seat)):
            raise Forbidden("not_yours", "One of the two must be your character.")
        waits = _require_treatable(game, patient, held)
        if in_force(game.state).heals_untreated:
            started = Recovery(healing.due(game.state, patient.id, held) or waits)
            healing.begin(game, patient.id, held, started, "treatment")
            return None
        task = calls.Wanted(
            characters=(healer.id,),
            text=f"{LEAD_IN}{patient.name}'s {held.name}",
            skill=self.skill,
            difficulty=difficulty(game.state, patient.id, held, healer.id),
        )
        call = calls.make(game, [task])
        game.record(TreatmentCalled(patient.id, held.id, game.state.play.calls[call].answers[0].id))
        return call


class Schedule(Command):
    """Say when a consequence clears, which marks it as healing, or that it does not clear by itself."""

    roles = GM_ONLY
    deed = "the change to {}'s recovery"

    type: Literal["consequence.schedule"] = "consequence.schedule"
    character: Id
    consequence: Id
    due: Due | None = Field(None, description="Left out, it goes back to being untreated.")

    def run(self, game: FateGame) -> None:
        held = consequence_of(game.character(self.character), self.consequence)
        now = Recovery(self.due) if self.due else None
        if now != game.state.own.recoveries.get(held.id) or (held.healing and now is None):
            game.record(healing.RecoverySet(self.character, held.id, now, "gm"))


class AnswerInvitation(Command):
    """Rename a consequence that has begun to heal, or an extreme one after its milestone."""

    deed = "the new name of {}'s consequence"

    type: Literal["consequence.rename"] = "consequence.rename"
    character: Id
    consequence: Id = Field(description="For an extreme one, its aspect's id.")
    name: Name | None = Field(None, description="Left out, it keeps its name.")

    def run(self, game: FateGame) -> None:
        who = game.controlled(self.character).id
        if self.consequence not in invited(game.state, who):
            raise AgainstRules("not_asked", "That consequence is not waiting for a new name.")
        sheet = game.state.own.sheets[who]
        if self.name and self.consequence in sheet.index().by_id:
            extremes.require_no_return(game.state, who, self.consequence, self.name)
            aspects = (
                one.but(name=self.name) if one.id == self.consequence else one for one in sheet.aspects
            )
            if (renamed := sheet.updated(aspects=tuple(aspects))) is not sheet:
                game.record(SheetWritten(who, renamed))
        elif self.name:
            UpdateConsequence(character=who, consequence=self.consequence, name=self.name).run(game)
        if self.consequence in game.state.own.to_rename:
            game.record(healing.NameInvited(who, self.consequence, False))


def difficulty(state: FateState, patient: Id, consequence: Consequence, healer: Id) -> int:
    size = healing.shifts(state, patient, consequence)
    return as_rating(size + ON_ONESELF if healer == patient else size)


def under_way(state: FateState, consequence: Id) -> bool:
    return consequence in state.own.treatments and state.own.treatments[consequence] in state.play.called


def invited(state: FateState, character: Id) -> dict[Id, str]:
    """The consequences that are waiting for a new name, with the one that each has now."""
    names = {one.id: one.name for one in state.play.characters[character].consequences}
    names |= {one.id: one.name for one in state.own.sheets[character].aspects}
    return {id: name for id, name in names.items() if id in state.own.to_rename}


def roll_settled(game: FateGame, roll: Id) -> None:
    """A called roll has its result, or has since become a success at a cost. It may be a treatment."""
    treated = next((held for held, one in game.state.own.treatments.items() if one == roll), None)
    if treated is None or not _succeeds(called_rolls.asked_for(game.state, roll).answer.result):
        return
    for patient in game.state.play.characters.values():
        for held in (one for one in patient.consequences if one.id == treated):
            if not _is_recovering(game.state, patient.id, held) and (
                waits := healing.wait(game.state, patient.id, held)
            ):
                healing.begin(game, patient.id, held, Recovery(waits), "treatment")


def _succeeds(result: Standing | None) -> bool:
    """As in any overcome, a tie is a success at a minor cost."""
    return result is not None and (result.outcome != Outcome.FAIL or result.at_a_cost)


def _is_recovering(state: FateState, patient: Id, held: Consequence) -> bool:
    due = healing.due(state, patient, held)
    return due is Due.NEVER or (held.healing and due is not None)


def _require_treatable(game: FateGame, patient: Character, held: Consequence) -> Due:
    state = game.state
    require_onstage(patient)
    game.require_no_concession()
    waits = healing.wait(state, patient.id, held)
    if waits is None:
        raise AgainstRules("untreatable", "An extreme consequence cannot be treated.")
    if healing.due(state, patient.id, held) is Due.NEVER:
        raise AgainstRules("untreatable", f"The GM has stopped {held.name} from healing.")
    if _is_recovering(state, patient.id, held):
        raise AgainstRules("untreatable", f"{held.name} is healing already.")
    if under_way(state, held.id):
        raise AgainstRules("untreatable", f"{held.name} is being treated already.")
    if state.running and not game.actor.is_gm:
        raise AgainstRules(
            "conflict_running", "Treatment waits for the conflict to end, unless the GM calls it."
        )
    return waits
