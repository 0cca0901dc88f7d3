"""A forecast that the GM shows lies before the table for as long as it holds."""

import pytest

from app.rules.checks import invariants
from app.rules.refusal import Forbidden, Invalid
from app.views.rulesets import VIEWS
from tests.bots import Bots, InMemory
from tests.forecasting import forecast


def show(table, by="GM", seq=None, **changes):
    figures = vars(forecast(table, 10)) | changes
    table.do("forecast.show", by=by, forecast=figures, seq=table.state.seq if seq is None else seq)


def is_shown(table):
    return table.state.play.forecast is not None


def test_it_lasts_through_talk_and_the_bargaining(blockade):
    show(blockade)
    blockade.do("chat.say", text="Ouch.")
    blockade.offer("El", to="Follower 1")
    blockade.modify("Follower 1")
    blockade.do("modification.reject", character="El")
    blockade.vote(fair=4)
    assert is_shown(blockade)

    blockade.narrate("El")
    assert not is_shown(blockade)


@pytest.mark.parametrize(
    "move",
    [
        lambda table: table.pass_turn(),
        lambda table: table.declare("Donna"),
        lambda table: table.set_stamina("El", 1),
        lambda table: table.set_fate_points("El", 0),
        lambda table: table.wound("El", "Limp"),
        lambda table: table.remove("Follower 3"),
        lambda table: table.do("conflict.end"),
        lambda table: table.do("forecast.put_away"),
    ],
)
def test_it_goes_when_play_moves_on_and_an_undo_brings_it_back(blockade, move):
    show(blockade)

    move(blockade)
    assert not is_shown(blockade)

    blockade.undo()
    assert is_shown(blockade)
    blockade.undo()
    assert not is_shown(blockade)


def test_a_change_of_the_rules_takes_it_away_for_good(blockade):
    show(blockade)
    blockade.do("campaign.update", settings={"harm": "shared"})
    assert not is_shown(blockade)

    blockade.undo()
    show(blockade)
    blockade.pass_turn()
    blockade.do("campaign.update", settings={"harm": "each"})
    blockade.undo()
    assert not is_shown(blockade)


def test_only_the_gm_shows_one_and_only_while_it_holds(blockade):
    with blockade.refused("gm_only", Forbidden):
        show(blockade, by="Donna")
    then = blockade.state.seq
    blockade.set_stamina("El", 1)

    with blockade.refused("stale"):
        show(blockade, seq=then)


def test_figures_that_are_not_of_this_conflict_are_refused(blockade):
    blockade.create("Lurker", visibility="hidden")
    with_the_hidden = {**forecast(blockade, 10).taken_out, blockade.id("Lurker"): 1}

    for wrong in ({"taken_out": with_the_hidden}, {"wins": [1]}, {"wins": [9, 9]}, {"endings": []}):
        with blockade.refused("invalid", Invalid):
            show(blockade, **wrong)


@pytest.mark.parametrize("ruleset", VIEWS)
def test_whatever_the_bots_do_one_that_is_still_shown_is_of_the_conflict_in_hand(ruleset):
    table, outlasted = InMemory(ruleset, seed=2), 0
    for _ in Bots(table, seed=2).play(120):
        assert invariants.faults(table.state) == []
        conflict = table.state.running
        if is_shown(table):
            outlasted += 1
            seen = table.view("Watcher")
            known = {one["id"] for one in seen["characters"]}
            assert {one["id"] for one in seen["forecast"]["characters"]} == set(conflict.present) <= known
        elif conflict and len(conflict.parties) > 1:
            table.do("forecast.show", forecast=vars(forecast(table, 1)), seq=table.state.seq)

    assert outlasted > 5
