"""The moves that are made for someone whose time runs out."""

from app.rules.core.clock_state import Question
from app.rules.core.mild_play import MildPlay, in_calls
from app.rules.engine.command import Command
from app.rules.pilgrims import aftermath, allies, dice, roll, settling, stakes
from app.rules.pilgrims.calls import PilgrimsCalledRolls
from app.rules.pilgrims.state import Own, PilgrimsState, open_roll, stamina
from app.rules.values import Id


class PilgrimsMildPlay(MildPlay[Own]):
    def questions(self, state: PilgrimsState, character: Id | None, owes: str) -> list[Question]:
        if character is None or owes not in ("call", "harm", "degrade"):
            return super().questions(state, character, owes)
        rolls = in_calls(state, PilgrimsCalledRolls(), character, owes)
        if (character, owes) in settling.waiting(state):
            rolls.append(open_roll(state).id)
        return [Question(character, owes, one) for one in rolls]

    def move(self, state: PilgrimsState, question: Question) -> Command | None:
        who = question.character or ""
        match question.owes:
            case "oppose":
                return None if _conflict_hangs_on_it(state) else stakes.Decline(character=who)
            case "ready":
                return dice.Ready(character=who)
            case "join":
                return allies.StayOut(character=who)
            case "justify":
                return allies.Done(character=who)
            case "harm":
                harm = (state.own.every_roll[question.occasion].aftermath or aftermath.NOTHING).harm[who]
                stays_up = harm < stamina(state, who)
                return aftermath.TakeHarm(character=who, roll=question.occasion) if stays_up else None
        return super().move(state, question)


def _conflict_hangs_on_it(state: PilgrimsState) -> bool:
    """Whether the initiator's Party would win the conflict if all who are now asked declined."""
    return (
        bool(state.running)
        and len(open_roll(state).sides) == 1
        and roll.asked(state) == roll.unanswered(state)
    )
