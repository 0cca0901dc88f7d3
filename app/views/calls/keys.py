"""Calls as the API gives them."""

from app.rules.core.call_state import Status
from app.rules.core.called_rolls import Asked
from app.views.calls.card import standing
from app.views.calls.wording import call_views, known_difficulty
from app.views.document_types import AnswerView, CallView
from app.views.viewer import Viewer


def calls(viewer: Viewer) -> list[CallView]:
    return [
        {
            "id": call.id,
            "title": call.title,
            "status": "running" if call.ended_at is None else "ended",
            "tasks": [
                {
                    "id": task.id,
                    "text": task.text,
                    "skill": task.skill,
                    "difficulty": known_difficulty(task, viewer.audience.gm),
                    "secret": task.secret,
                    "violent": task.violent,
                    "answers": [
                        _answer(viewer, Asked(call, task, answer))
                        for answer in call.answers
                        if answer.task == task.id and viewer.audience.knows(answer.character)
                    ],
                }
                for task in call.tasks
            ],
        }
        for call in viewer.state.play.calls.values()
    ]


def _answer(viewer: Viewer, asked: Asked) -> AnswerView:
    _, task, answer = asked
    return {
        "id": answer.id,
        "character": answer.character,
        "status": answer.status,
        "result": standing(viewer.audience, task, answer),
        "roll": call_views(viewer.state).roll_keys(viewer, asked) if answer.status is Status.OPEN else None,
    }
