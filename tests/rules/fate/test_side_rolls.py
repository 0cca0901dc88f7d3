"""Rolls that are open side by side are answered in any order."""

from typing import Literal

import pytest

from app.rules.engine.command import Command
from app.rules.fate import roll, side_rolls
from app.rules.fate.state import Action, Attempt, Side
from app.rules.refusal import Refusal
from app.views.document import document
from app.views.story import lines_of
from app.views.viewer import Audience, Viewer
from tests.ferry import dice


class Open(Command):
    """A roll of Fight +1 against a difficulty of +2."""

    type: Literal["test.open"] = "test.open"
    character: str

    def run(self, game):
        sides = Side(self.character, "Fight", 1), Side(None, rating=2)
        made = side_rolls.begin(game, "whole", Attempt(self.character, Action.OVERCOME), sides)
        roll.throw(game, sides[1])
        return made


def open_for(table, *names):
    table.dice.faces = dice(0) * len(names)
    return [table.run(table.state.gm, Open(character=table.id(name))) for name in names]


def view(table, seat):
    return document(Viewer(Audience(table.state, gm=False), table.state.table.seats[seat]))


def test_each_is_answered_by_its_own_roller_and_makes_no_other_stale(quay):
    maras, oswins = open_for(quay, "Mara", "Oswin")
    step = quay.state.step
    assert quay.waiting == [("Mara", "ready"), ("Oswin", "ready")]
    assert (view(quay, "ana")["roll"]["id"], view(quay, "ben")["roll"]["id"]) == (maras, oswins)

    quay.invoke("Mara", "Smuggler", step=step)
    assert [one["shifts"] for one in view(quay, "ben")["rolls"]] == [1, -1]
    quay.do("roll.ready", character="Oswin", step=step)
    assert "Oswin, +1 against +2. Failure" in " ".join(line.gm for line in lines_of(quay.passages[-1]))
    quay.do("roll.ready", character="Mara", step=step)

    assert (quay.waiting, quay.shifts, view(quay, "ana")["roll"]) == ([], 1, None)


def test_someone_with_no_part_in_any_names_the_roll(quay):
    _, oswins = open_for(quay, "Mara", "Oswin")
    with pytest.raises(Refusal, match="Several rolls are open"):
        quay.invoke("Captain", "Iron hand")

    quay.invoke("Captain", "Iron hand", roll=oswins)

    assert [one["difficulty"] for one in view(quay, "ana")["rolls"]] == [2, 4]
    with pytest.raises(Refusal, match="The result has changed"):
        quay.do("roll.ready", character="Oswin", changes=0)


def test_one_ends_no_turn_and_does_not_hold_up_an_attack(ferry):
    open_for(ferry, "Oswin")
    ferry.roll("attack", 1)
    ferry.do("roll.ready", character="Oswin")
    assert (ferry.turn, ferry.waiting) == ("Mara", [("Mara", "ready"), ("Captain", "ready")])

    ferry.settle()
    ferry.absorb("Captain", 1)

    assert ferry.waiting == [("Oswin", "turn")]


def test_all_lapse_with_the_conflict(ferry):
    open_for(ferry, "Mara", "Oswin")

    ferry.do("conflict.end")

    assert ferry.state.open_rolls == {}
