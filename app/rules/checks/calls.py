"""What must hold of calls."""

from collections.abc import Iterator

from app.rules import limits
from app.rules.core.call_state import Status
from app.rules.rulesets import ruleset_of
from app.rules.state import Play, State


def piles(play: Play) -> Iterator[str]:
    calls = play.calls.values()
    if sum(call.ended_at is None for call in calls) > limits.CALLS or any(
        len(call.tasks) > limits.TASKS or len(call.answers) > limits.CALLED for call in calls
    ):
        yield "there are too many calls, or one asks for too much"


def faults(state: State) -> Iterator[str]:
    calls = state.play.calls.values()
    if not calls:
        return
    answers = [answer for call in calls for answer in call.answers]
    if ruleset_of(state).called is None:
        yield "a roll is called for in a ruleset that has no called rolls"
    yield from piles(state.play)
    if len({answer.id for answer in answers}) < len(answers):
        yield "two answers to a call share an id"
    if any((answer.status is Status.SETTLED) != (answer.result is not None) for answer in answers):
        yield "an answer is settled without a result, or has one too soon"
    for call in calls:
        if {answer.task for answer in call.answers} != {task.id for task in call.tasks} or not call.tasks:
            yield "a call's tasks and answers do not match"
        if call.ended_at is not None and call.open:
            yield "a call has ended with something left to settle"
