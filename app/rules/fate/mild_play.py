"""The moves that are made for someone whose time runs out."""

from collections.abc import Collection

from app.rules.core.clock_state import Question
from app.rules.core.mild_play import MildPlay, in_calls
from app.rules.engine.command import Command
from app.rules.fate import defending, exchanges, harm, outcomes, settling, side_rolls
from app.rules.fate.calls import FateCalledRolls
from app.rules.fate.contest_exchanges import Forfeit
from app.rules.fate.orders import LetStand
from app.rules.fate.roll import Decline, Defend
from app.rules.fate.state import Action, FateState, Own, Roll, contest_of
from app.rules.values import Id


class FateMildPlay(MildPlay[Own]):
    def questions(self, state: FateState, character: Id | None, owes: str) -> list[Question]:
        match owes:
            case "oppose" | "ready" | "harm":
                rolls = state.own.every_roll.values()
                asking = (one for one in rolls if (character, owes) in settling.waiting(state, one))
                return [Question(character, owes, one.id, one.changes) for one in asking]
            case "call" if character:
                occasions = in_calls(state, FateCalledRolls(), character, owes)
            case "compel":
                occasions = [one.id for one in state.own.compels if one.character == character]
            case "contest":
                occasions = [str(contest_of(state).exchange)]
            case "split" if state.own.spread:
                occasions = [state.own.spread.id]
            case _:
                return super().questions(state, character, owes)
        return [Question(character, owes, occasion) for occasion in occasions]

    def move(self, state: FateState, question: Question) -> Command | None:
        who, roll = question.character or "", state.own.every_roll.get(question.occasion)
        match question.owes:
            case "next":
                return exchanges.PickNext(character=who, next=exchanges.candidates(state)[0])
            case "contest":
                return Forfeit(character=who)
            case "oppose" if roll and defending.may_be_welcome(state, who, roll):
                return Decline(character=who, roll=roll.id)
            case "oppose" if roll:  # it is free, where declining would count as +0
                return Defend(character=who, skill=defending.best_skill(state, who, roll), roll=roll.id)
            case "ready" if roll:
                return None if _would_fall(state, who, roll) else LetStand(character=who, roll=roll.id)
            case "harm" if roll:
                way = defending.by_stress(side_rolls.holding(state, roll), who, roll.hit)
                return harm.taking(state, who, way, roll.id) if way else None
        return super().move(state, question)

    def is_abandoned(self, state: FateState, question: Question, missed: Collection[tuple[Id, str]]) -> bool:
        if question.owes != "contest":
            return super().is_abandoned(state, question, missed)
        contest = contest_of(state)
        side = contest.sides[contest.lanes[question.character or ""]]
        return any((who, "contest") in missed for who in side.characters)


def _would_fall(state: FateState, character: Id, roll: Roll) -> bool:
    """Whether the roll, as it stands, has them Taken Out."""
    if roll.attempt.action is not Action.ATTACK or roll.target != character:
        return False
    return outcomes.hit(roll) > defending.endurance(side_rolls.holding(state, roll), character)
