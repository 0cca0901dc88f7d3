"""Bots whose GM does little but wound, treat and pass the time."""

import pytest

from app.rules.checks.entries import objections
from app.rules.checks.invariants import faults
from app.rules.engine.event import read_event
from app.views.story import lines_of
from tests import recovering
from tests.bots import Bots, InMemory


class Nurses(Bots):
    def _meddling(self, view):
        pick = self.chance.choice
        wound = {"name": self._words(), "severity": pick(["mild", "moderate", "severe"])}
        type, fields = pick(
            [
                *recovering.meddling(view, self.chance, self._words),
                ("consequence.record", wound | {"character": pick(view["characters"])["id"]}),
                pick([("conflict.end", {}), ("scene.end", {}), ("session.start", {})]),
                ("milestone.award", {"kind": pick(["minor", "major"])}),
            ]
        )
        return {"type": type, **fields}


@pytest.mark.parametrize("preset", ["core", "condensed", "accelerated"])
def test_a_log_full_of_recovery_is_sound_told_and_fit_to_import(preset):
    table = InMemory("fate", 1, preset=preset, healing=True, extreme_consequences=True, conditions=True)
    Nurses(table, 1, mischief=0.5).play_out(200)

    events = [event for passage in table.passages for event in passage.entry.events]
    assert {"fate.healed", "fate.recovery_set"} <= {event.type for event in events}
    assert all(read_event(event.type, event.to_json()) == event for event in events)
    for passage in table.passages:
        assert (list(objections(passage.before, passage.entry)), faults(passage.after)) == ([], [])
        assert all(line.gm for line in lines_of(passage))
