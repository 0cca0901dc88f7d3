"""Keeping a clock for each wait, as entries are applied. The only time that it knows is an entry's own."""

from app.rules.core.clock_state import Clock, Deadlines
from app.rules.engine.waiting import waiting
from app.rules.rulesets import ruleset_of
from app.rules.state import State


def updated(state: State, was: Deadlines, at: float, undone: bool, person_moved: bool) -> State:
    """The state after an entry, with a clock started for each new wait and none for those that are over."""
    now = at if was.held_at is None else was.held_at  # in a pause, time stands still
    running = {} if undone else {(clock.seat, clock.question): clock for clock in was.clocks}
    mild = ruleset_of(state).mild_play
    asked = dict.fromkeys(
        (wait.seat, question)
        for wait in waiting(state)
        for question in mild.questions(state, wait.character, wait.owes)
    )
    clocks = tuple(running.get(one) or Clock(*one, now) for one in asked)
    if was.held_at is not None and not state.table.paused:
        clocks = tuple(clock.but(started=clock.started + at - now) for clock in clocks)
    return state.with_table(
        deadlines=was.updated(
            clocks=clocks,
            held_at=now if state.table.paused else None,
            missed=() if person_moved else was.missed,
        )
    )


def next_alarm(state: State) -> float | None:
    """When `deadlines.due` will next have something to do, unless somebody moves first."""
    return state.table.deadlines.next_alarm if state.table.deadlines else None
