"""A task in words. A secret difficulty is put in only for the GM."""

from app.rules.core.call_state import Task
from app.rules.state import State
from app.views.calls.seam import CallViews
from app.views.rulesets import views_of


def call_views(state: State) -> CallViews:
    views = views_of(state).calls
    if views is None:
        raise LookupError("This ruleset has no called rolls.")
    return views


def known_difficulty(task: Task, gm: bool) -> int | None:
    return None if task.secret and not gm else task.difficulty


def terms(state: State, task: Task, gm: bool) -> str:
    """ "Notice against Good (+3)"."""
    views = call_views(state)
    kind = task.skill or ("a violent Roll" if task.violent else "a Roll" if views.stakes else "a roll")
    return f"{kind} {views.against(known_difficulty(task, gm))}".strip()
