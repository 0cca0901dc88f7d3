"""Called rolls, and the GM's changes to the order."""

from collections.abc import Iterator

from app.rules.core import called_rolls, calls, reordering
from app.rules.core.call_state import Call, Status, Task
from app.rules.state import State
from app.views.calls.wording import call_views, terms
from app.views.line import Line, about, public, secret, tells
from app.views.words import saying, with_verb

_DROPS = {
    "declined": "declines to roll",
    "excused": "is excused from the roll",
    "unable": "is no longer there to roll",
}


def results(state: State, call: Call) -> str:
    """Every task's, for anyone to read."""
    views = call_views(state)

    def answers(task: Task) -> Iterator[str]:
        for answer in call.answers:
            character = state.play.characters[answer.character]
            if answer.task != task.id or character.hidden:
                continue
            if answer.result:
                yield f"{character.name}: {views.outcome(answer.result).lower()}"
            elif answer.status is Status.DECLINED:
                yield f"{character.name} declines"

    def told(task: Task) -> str:
        what = terms(state, task, gm=False)
        heading = f"“{task.text}”, {what}" if task.text else what[0].upper() + what[1:]
        return f"{heading} — {'; '.join(answers(task)) or 'nobody rolls'}."

    return " ".join(
        [*([f"The challenge “{call.title}” is over."] if call.title else []), *map(told, call.tasks)]
    )


@tells(calls.CallMade)
def _made(event: calls.CallMade, before: State, after: State) -> Line:
    if event.title:
        return public(saying("A challenge", event.title), "result")
    return public("A roll is called for.", "silent")


@tells(calls.TaskSet)
def _set(event: calls.TaskSet, before: State, after: State) -> Line:
    """It does not say who asks, since a player can call for a treatment."""
    task, names = event.task, [after.name(answer.character) for answer in event.answers]
    asked = with_verb(names, "is asked", "are asked", most=8)
    kept = ", in secret" if task.secret else ""
    return Line(
        saying(f"{asked} for {terms(after, task, gm=True)}{kept}", task.text),
        saying(f"{asked} for {terms(after, task, gm=False)}", task.text),
        "result",
    )


@tells(calls.DifficultyChanged)
def _changed(event: calls.DifficultyChanged, before: State, after: State) -> Line:
    task = after.play.calls[event.call].task(event.task)
    text = saying(f"The GM makes it {terms(after, task, gm=True)}", task.text)
    return secret(text) if task.secret else public(text)


@tells(called_rolls.DifficultyShown)
def _shown(event: called_rolls.DifficultyShown, before: State, after: State) -> Line:
    task = after.play.calls[event.call].task(event.task)
    difficulty = call_views(after).difficulty(task.difficulty)
    return public(saying(f"The secret difficulty is shown, and is {difficulty}", task.text), "result")


@tells(called_rolls.AnswerDropped)
def _dropped(event: called_rolls.AnswerDropped, before: State, after: State) -> Line:
    character, task = after.play.characters[event.character], called_rolls.asked_for(after, event.roll).task
    return about(character, saying(f"{character.name} {_DROPS[event.why]}", task.text))


@tells(called_rolls.AnswerSettled)
def _settled(event: called_rolls.AnswerSettled, before: State, after: State) -> Line:
    return public("The called roll has its result.", "silent")


@tells(called_rolls.CallEnded)
def _ended(event: called_rolls.CallEnded, before: State, after: State) -> Line:
    call = after.play.calls[event.call]
    rolls = sum(answer.result is not None for answer in call.answers)
    return public(results(after, call), "result" if call.title or rolls > 1 else "silent")


@tells(calls.CallPutAway)
def _put_away(event: calls.CallPutAway, before: State, after: State) -> Line:
    return public("The results are put away.", "silent")


@tells(reordering.Reordered)
def _reordered(event: reordering.Reordered, before: State, after: State) -> Line:
    place = f"before {after.name(event.before)}" if event.before else "last"
    return public(f"The GM puts {after.name(event.character)} {place} in the order.")


@tells(reordering.TurnPutOff)
def _put_off(event: reordering.TurnPutOff, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} will act later.", "aside")
