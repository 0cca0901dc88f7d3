"""One imported command cannot pile things up past their limits, even if it clears them again."""

import pytest

from app.rules import limits
from app.rules.checks.entries import objections
from app.rules.core.board import BoardCleared, ZonesAdded
from app.rules.core.calls import CallMade
from app.rules.core.zones import Zone
from app.rules.engine.log import Entry
from app.rules.fate.side_rolls import RollOpened
from app.rules.fate.state import Action, Attempt, Side
from app.rules.pilgrims import calls
from tests.playing import Playing


def objections_to(table, *events):
    return list(objections(table.state, Entry(table.state.seq + 1, "scene.end", "gm", None, 0, events)))


def test_zones():
    added = [ZonesAdded((Zone(f"z{number}", "Here"),)) for number in range(limits.ZONES + 1)]
    assert objections_to(Playing(), *added[1:], BoardCleared()) == []
    assert objections_to(Playing(), *added, BoardCleared()) == ["there are more than 50 zones"]


def test_calls():
    made = [CallMade(f"c{number}", None) for number in range(limits.CALLS + 1)]
    assert objections_to(Playing(), *made[1:]) == []
    assert objections_to(Playing(), *made) == ["there are too many calls, or one asks for too much"]


def test_open_rolls():
    table = Playing("fate")
    who = table.do("character.create", name="Mara")
    attempt, sides = Attempt(who, Action.OVERCOME), (Side(who, "Fight"), Side(None))
    opened = [RollOpened(f"r{number}", "whole", attempt, sides) for number in range(limits.IN_CONFLICT + 2)]
    assert objections_to(table, *opened[1:]) == []
    assert objections_to(table, *opened) == ["there are more than 201 open rolls"]


def test_called_rolls_that_nobody_was_asked_for():
    table = Playing()
    who = table.do("character.create", name="Mara", stamina=10)
    with pytest.raises(LookupError):
        objections_to(table, calls.RollOpened("r", who, "A fall", violent=False))
