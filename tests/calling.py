"""Calls in a test's own terms, on any `Playing` table."""

from app.views.document import document
from app.views.story import lines_of
from app.views.viewer import Audience, Viewer


def call(table, *names, **fields):
    """With no names, everyone is asked."""
    return table.do("call.roll", **({"characters": table.id(names)} if names else {}), **fields)


def latest(table):
    return list(table.state.play.calls.values())[-1]


def answer_of(table, name, task=0):
    made = latest(table)
    wanted = (table.id(name), made.tasks[task].id)
    return next(one for one in made.answers if (one.character, one.task) == wanted)


def results(table):
    """For each answer, the name with its total and outcome, or with its status if it has none."""
    return [
        (
            table.state.name(one.character),
            *((one.result.total, one.result.outcome) if one.result else [one.status]),
        )
        for one in latest(table).answers
    ]


def viewer(table, seat, folds=False):
    found = table.state.table.seats[seat]
    return Viewer(Audience(table.state, found.is_gm, folds=folds), found)


def view(table, seat):
    return document(viewer(table, seat))


def heard(table, last=1):
    """What the table reads of the latest commands."""
    lines = (line for passage in table.passages[-last:] for line in lines_of(passage))
    return [line.table for line in lines if line.table and line.tone != "silent"]
