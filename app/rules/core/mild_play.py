"""What deadlines ask of a ruleset: what each wait is about, and the mildest move that answers it.

A mild move spends no fate point, takes no consequence, and gives up neither a character nor a conflict.
"""

from collections.abc import Collection
from typing import Generic

from app.rules.core import called_rolls
from app.rules.core.calls import DeclineCall
from app.rules.core.clock_state import Question
from app.rules.core.concession import Narrate
from app.rules.core.negotiation import Verdict
from app.rules.core.turns import Pass
from app.rules.core.vote import CastBallot
from app.rules.engine.command import Command
from app.rules.state import Own, State
from app.rules.values import Id


class MildPlay(Generic[Own]):
    """The core's waits. A ruleset adds its own, and any that it leaves out go to the GM."""

    def questions(self, state: State[Own], character: Id | None, owes: str) -> list[Question]:
        """There are several if the same is owed in several rolls."""
        if concession := state.play.concession:
            occasions = [concession.offer.id]
        elif owes in ("turn", "next"):
            occasions = [str(state.conflict.round)]
        else:
            occasions = list(state.open_rolls)[:1] or [owes]
        return [Question(character, owes, occasion) for occasion in occasions]

    def move(self, state: State[Own], question: Question) -> Command | None:
        """None leaves it to the GM."""
        who = question.character
        match question.owes:
            case "vote":
                return CastBallot(verdict=Verdict.ABSTAIN)
            case "turn" if who:
                return Pass(character=who)
            case "narration" if who:  # the concession is decided, and only its words are missing
                return Narrate(character=who)
            case "call" if who:
                return DeclineCall(character=who, roll=question.occasion)
        return None

    def is_abandoned(self, state: State[Own], question: Question, missed: Collection[tuple[Id, str]]) -> bool:
        """Whether the mild move would only start another Round in which nobody plays."""
        return question.owes == "turn" and all((who, "turn") in missed for who in state.conflict.present)


def in_calls(state: State, rolls: called_rolls.CalledRolls, character: Id, owes: str) -> list[Id]:
    """The called rolls in which the character owes this."""
    asked = (one for one in called_rolls.still_open(state) if one.answer.character == character)
    return [one.answer.id for one in asked if (character, owes) in called_rolls.awaited(rolls, state, one)]
