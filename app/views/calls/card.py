"""A call as everyone sees it: each task, and every answer on a line."""

from collections.abc import Iterator
from typing import Literal

from app.rules.core import called_rolls, calls
from app.rules.core.call_state import Answer, Call, Standing, Status, Task
from app.rules.core.called_rolls import Asked
from app.rules.limits import NUMBER
from app.rules.values import Id
from app.views.calls.wording import call_views, known_difficulty, terms
from app.views.part import Choice, Move, Part, Piece
from app.views.viewer import Audience, as_gm
from app.views.words import listed

_ABSENT = {Status.DECLINED: "declines", Status.EXCUSED: "excused"}


class ForSomeone(Part):
    """The GM's moves for a character who is waited on."""

    template = "calls/_for_someone.html"

    character: Id
    name: str
    choices: tuple[Choice, ...]


class AnswerRow(Piece):
    template = "calls/_answer.html"

    name: str
    die: int | Literal["F"]
    dice: tuple[int, ...]
    total: str
    verdict: str
    tone: str
    note: str
    cost: str
    tools: tuple[Part, ...] | None  # the GM's; None while they are folded away


class TaskRows(Piece):
    template = "calls/_task.html"

    text: str
    terms: str
    secret: bool
    rows: tuple[AnswerRow, ...]
    easier: Move | None = None
    harder: Move | None = None
    show: Move | None = None


class CallCard(Piece):
    template = "calls/_card.html"

    call: Id
    title: str | None
    tasks: tuple[TaskRows, ...]
    close: Choice | None = None
    dismiss: Move | None = None


def cards(audience: Audience) -> Iterator[CallCard]:
    for call in audience.state.play.calls.values():
        if called_rolls.is_fresh(audience.state, call):
            yield _card(audience, call)


def standing(audience: Audience, task: Task, answer: Answer) -> Standing | None:
    """As far as this audience may know it."""
    rolls = audience.ruleset.called
    if rolls and answer.status is Status.OPEN:
        return rolls.standing(audience.state, answer.id, known_difficulty(task, audience.gm))
    return answer.result


def _card(audience: Audience, call: Call) -> CallCard:
    tasks = tuple(_task(audience, call, task) for task in call.tasks)
    card = CallCard(f"call-{call.id}", call.id, call.title, tasks)
    if not audience.commands:
        return card
    gm = as_gm(audience)
    if not call.open:
        return card.but(dismiss=gm.may(calls.PutAway(call=call.id)))
    waited = [one for one in call.open.values() if not standing(audience, call.task(one.task), one)]
    names = listed(dict.fromkeys(audience.state.name(one.character) for one in waited), most=3)
    notes = [f"excuses {names}"] if waited else []
    if rolled := [one for one in call.open.values() if one not in waited]:
        notes.append("the rolls stand")
        if any(call.task(one.task).secret for one in rolled):
            notes.append("shows the difficulty")
    move = gm.may(calls.CloseCall(call=call.id))
    return card.but(close=Choice("Close the call", move, "; ".join(notes), "plain" if waited else "primary"))


def _task(audience: Audience, call: Call, task: Task) -> TaskRows:
    known = (one for one in call.answers if one.task == task.id and audience.knows(one.character))
    rows = tuple(_row(audience, Asked(call, task, answer)) for answer in known)
    said = terms(audience.state, task, audience.gm)
    view = TaskRows(
        f"task-{task.id}", task.text, said[0].upper() + said[1:], task.secret and audience.gm, rows
    )
    if not (audience.commands and call.open_in(task.id)):
        return view
    gm = as_gm(audience)

    def changed(by: int) -> Move:
        difficulty = max(-NUMBER, min(NUMBER, task.difficulty + by))
        return gm.may(calls.ChangeDifficulty(task=task.id, difficulty=difficulty))

    show = gm.may(calls.ShowDifficulty(task=task.id)) if task.secret else None
    return view.but(easier=changed(-1), harder=changed(1), show=show)


def _row(audience: Audience, asked: Asked) -> AnswerRow:
    state, (_, task, answer) = audience.state, asked
    views, found, is_open = call_views(state), standing(audience, task, answer), answer.status is Status.OPEN
    row = AnswerRow(
        id=f"answer-{answer.id}",
        name=state.name(answer.character),
        die=views.die,
        dice=found.dice if found else (),
        total=views.total(found.total) if found else "",
        verdict="rolled" if found else _ABSENT.get(answer.status, "yet to roll"),
        tone="",
        note=views.additions(state, answer.id) if is_open else "",
        cost=found.cost if found else "",
        tools=(),
    )
    if found and found.outcome:
        verdict = views.outcome(found) + (", so far" if is_open else "")
        row = row.but(
            verdict=verdict, tone="middling" if found.at_a_cost else views.tones.get(found.outcome, "")
        )
    if not audience.commands or state.play.concession:
        return row
    if is_open and audience.folded(row.id):
        return row.but(tools=None)
    tools = tuple(_tools(audience.unfolded(), asked, has_rolled=found is not None))
    return row.but(tools=None if tools and audience.folded(row.id) else tools)


def _tools(audience: Audience, asked: Asked, has_rolled: bool) -> Iterator[Part]:
    state, answer, gm = audience.state, asked.answer, as_gm(audience)
    if answer.status is Status.OPEN:
        who, name, choices = answer.character, state.name(answer.character), list[Choice]()
        if not has_rolled:
            roll = gm.may("call.answer", character=who, roll=answer.id)
            if asked.task.skill or not call_views(state).skills(state):
                choices.append(Choice(f"Roll for {name}", roll))
            choices.append(Choice("Excuse", gm.may(calls.Excuse(character=who, roll=answer.id))))
        yield ForSomeone(who, name, tuple(choices))
    yield from call_views(state).gm_tools(audience, asked)
