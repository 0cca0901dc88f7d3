"""A secret difficulty makes no difference to anything that a player is given, until it is shown."""

import pytest

from app.views.calls.card import cards
from app.views.questions import question
from app.views.screen import screen
from app.web import render
from tests.blockade import Blockade
from tests.calling import call, heard, latest, view, viewer
from tests.ferry import Ferry
from tests.recovering import wound


def fate(difficulty):
    table = Ferry(started=False)
    yield table, call(table, "Mara", "Oswin", "Captain", skill="Notice", difficulty=difficulty, secret=True)
    yield table, table.do("call.answer", character="Mara")
    yield table, table.invoke("Mara", "Smuggler", benefit="reroll")
    yield table, table.do("roll.help", character="Oswin", helps="Mara")
    yield table, table.do("roll.modify", side="opposition", label="Fog", modifier=1)
    yield table, table.do("call.difficulty", task=latest(table).tasks[0].id, difficulty=difficulty + 1)
    yield table, table.do("undo")
    yield table, table.do("roll.ready", character="Mara")
    yield table, table.do("call.answer", character="Captain")


def pilgrims(difficulty):
    table = Blockade(started=False)
    yield table, call(table, text="Leap", difficulty=difficulty, secret=True, violent=True)
    yield table, table.do("roll.justify", character="Donna", item="Knife")
    yield table, table.do("call.difficulty", task=latest(table).tasks[0].id, difficulty=difficulty + 1)
    yield table, table.do("call.answer", character="Donna")
    yield table, table.do("call.answer", character="El")


def all_that_players_get(table):
    seats = [seat.id for seat in table.state.table.seats.values() if not seat.is_gm]
    pages = [render.part(part) for seat in seats for part in screen(viewer(table, seat)).values()]
    return pages, [view(table, seat) for seat in seats], heard(table)


@pytest.mark.parametrize("played", [fate, pilgrims])
def test_an_easy_secret_and_a_hopeless_one_look_the_same(played):
    for (easy, _), (hopeless, _) in zip(played(-9), played(14), strict=True):
        assert all_that_players_get(easy) == all_that_players_get(hopeless)
        assert view(easy, "gm") != view(hopeless, "gm")

    for table in (easy, hopeless):
        table.do("call.show", task=latest(table).tasks[0].id)
    assert heard(easy) != heard(hopeless)


def test_showing_it_asks_first_and_closing_the_call_does_not():
    table = Ferry(started=False)
    made = call(table, skill="Notice", secret=True)
    table.do("call.answer", character="Mara")

    def asked(type, **fields):
        before = table.state
        table.do(type, **fields)
        found = question(before.gm, before, table.state)
        table.do("undo")
        return found

    assert (
        asked("call.show", task=latest(table).tasks[0].id)
        == "Everyone will see the secret difficulty. Go ahead?"
    )
    assert asked("call.close", call=made) is None


def test_results_stay_on_the_stage_until_play_moves_on():
    table = Ferry(started=False)
    table.do("call.close", call=call(table, skill="Notice"))
    assert len(list(cards(viewer(table, "ana").audience))) == 1

    table.attempt("overcome", 1)
    table.settle()

    assert list(cards(viewer(table, "ana").audience)) == []


def test_an_open_call_takes_the_place_of_an_earlier_roll_and_not_of_a_later_one():
    table = Ferry(started=False, points=0)

    def shows_a_roll():
        return "fate-roll" in render.part(screen(viewer(table, "ana"))["board"])

    table.attempt("overcome", 1)
    call(table, skill="Notice")
    assert not shows_a_roll()
    table.attempt("overcome", 1)
    assert shows_a_roll()


def test_a_roll_leaves_the_stage_with_its_scene():
    table = Ferry(started=False, points=0)
    for type, fields in [("scene.start", {"name": "The quay"}), ("scene.end", {})]:
        table.attempt("overcome", 1)
        assert "fate-roll" in render.part(screen(viewer(table, "ana"))["board"])
        table.do(type, **fields)
        assert "fate-roll" not in render.part(screen(viewer(table, "ana"))["board"])


def test_the_log_says_who_is_asked_and_does_not_credit_the_gm_with_a_players_treatment():
    table = Ferry(started=False)
    call(table, "Mara", "Oswin", skill="Notice", difficulty=2)
    assert heard(table) == ["Mara and Oswin are asked for Notice against Fair (+2)."]

    table.do("consequence.treat", character="Mara", consequence=wound(table, "mild"), skill="Lore")
    assert not table.state.table.seats[table.passages[-1].entry.seat].is_gm
    assert heard(table) == ["Mara is asked for Lore against Great (+4): “Treat Mara's Cut”"]
