"""What lets a page cost only what changed: shared state, and rules that look things up."""

import gc
import sys

import pytest

from app.rules.engine import problems
from app.rules.engine.deciding import decide, objection
from app.rules.engine.log import evolve
from app.rules.rulesets import RULESETS
from app.rules.values import Value, memoized
from tests.blockade import Blockade
from tests.bots import Bots, InMemory
from tests.ferry import Ferry


def needless_copies(was, now, path):
    if was is now or not now or type(was) is not type(now) or not isinstance(now, Value | dict | tuple):
        return
    if was == now and (not isinstance(now, dict) or list(was) == list(now)):
        yield path
    elif isinstance(now, Value):
        for field, inner in vars(now).items():
            yield from needless_copies(getattr(was, field), inner, f"{path}.{field}")
    elif isinstance(now, dict):
        for key in now.keys() & was.keys():
            yield from needless_copies(was[key], now[key], f"{path}[]")


# These hold something new, which may happen to be like the one before it.
REPLACED_WHOLE = (".roll", ".last_roll", "_habits", "_skills", ".concession")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_event_keeps_the_identity_of_what_it_does_not_change(ruleset, seed):
    table = Bots(InMemory(ruleset, seed), seed).play_out(150)

    copies = {
        (event.type, path)
        for passage in table.passages
        for event, before, _ in passage
        if event.type != "conflict.started"
        for path in needless_copies(before, evolve(before, event), "")
        if not any(part in path for part in REPLACED_WHOLE)
    }

    assert copies == set()


def lines_run(table, type, **fields):
    """Lines of Python that the GM's command and its `objection` run, once the indexes are built."""
    fields = {key: table.id(value) if key in table.NAMING_FIELDS else value for key, value in fields.items()}
    command, lines = problems.read(table.ruleset.commands[type], fields), []

    def trace(frame, event, argument):
        lines.append(event)
        return trace

    for tracer in (None, trace):
        table.dice.seed(0)
        was = sys.gettrace()
        gc.disable()  # a collection would run other tests' finalizers, and they would be counted
        sys.settrace(tracer)
        try:
            objection(table.state, table.state.gm, command)
            decide(table.state, table.state.gm, command, table.dice)
        finally:
            sys.settrace(was)
            gc.enable()
    return len(lines)


def fate_costs(size, started):
    table = Ferry(started=started)
    table.do("character.update", character="Oswin", skills={f"Skill {n}": 1 for n in range(size)})
    table.do("character.copy", character="Deckhand", count=size)
    table.create("Latecomer", "ana", ["Last aboard"])
    for number in range(size):
        table.do("aspect.add", name=f"Fog {number}", free_invokes=1)
    who = "Mara" if started else "Latecomer"
    yield lines_run(table, "roll.declare", character=who, action="attack", skill="Fight", target="Captain")
    table.roll("overcome", 1, target="Oswin")
    for aspect in (table.sheet(who).aspects[-1], table.state.own.scene.aspects[-1]):
        yield lines_run(table, "roll.invoke", character=who, aspect=aspect.id)
    yield lines_run(table, "roll.ready", character="Mara")


def pilgrims_costs(size, started):
    table = Blockade(started=started)
    table.do("character.copy", character="Frank", count=size)
    table.do(
        "character.update", character="Donna", traits=[{"name": f"T{n}", "grade": 1} for n in range(size)]
    )
    table.do("roll.declare", character="Donna", stakes="Cross", contested=False)
    yield lines_run(table, "roll.justify", character="Donna", trait=table.sheet("Donna").traits[-1].id)
    yield lines_run(table, "roll.ready", character="Donna")


@pytest.mark.parametrize("started", [True, False])
@pytest.mark.parametrize("costs", [fate_costs, pilgrims_costs])
def test_a_move_costs_the_same_at_a_large_table(costs, started):
    assert list(costs(60, started)) == list(costs(3, started))


def test_what_is_memoized_is_no_part_of_a_value():
    class Span(Value):
        end: int

        @memoized
        def steps(self, by):
            return list(range(0, self.end, by))

    span = Span(4)

    assert span.steps(2) is span.steps(2) and span.steps(3) == [0, 3]
    assert (vars(span), span.but(end=2).steps(2)) == ({"end": 4}, [0])
