"""Memory is only a cache: a server that starts again, or a second one, has the same game."""

import pytest

from app.store import snapshots
from app.views.rulesets import VIEWS
from tests import api
from tests.apps import serving
from tests.bots import Bots, OverHttp
from tests.problems import problem


def everything(campaign):
    paths = ("", "/events", "/ledger", "/rulings")
    return {
        by: [campaign.page(by=by).text, *(campaign.get(path, by).json() for path in paths)]
        for by in campaign.seats
    }


@pytest.mark.parametrize("ruleset", VIEWS)
def test_every_seat_sees_the_same_after_a_restart(database_url, ruleset, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 30)
    with serving(database_url) as client:
        table = Bots(OverHttp(client, ruleset), mischief=0.3).play_out(50)
        before = everything(table)

    with serving(database_url) as table.client:
        assert everything(table) == before


def test_a_restart_in_the_middle_of_a_vote_keeps_the_ballots_and_the_keys(database_url):
    with serving(database_url) as client:
        blockade = api.blockade(client)
        offer = {"key": "one", "character": "El", "to": "Follower 1", "terms": "We yield."}
        first = blockade.do("concession.offer", "El", **offer)
        blockade.do("concession.reject", character="Follower 1")
        for by in ("Donna", "Frank", "El"):
            blockade.do("vote.cast", by, verdict="fair")

    with serving(database_url) as blockade.client:
        assert blockade.do("concession.offer", "El", **offer) == first
        assert problem(blockade.send("chat.say", "El", key="one", text="Other")) == (422, "key_reused")
        blockade.do("vote.cast", verdict="unfair")

        assert (blockade.view()["concession"]["verdict"], blockade.character("El")["fate_points"]) == (
            "fair",
            4,
        )


def test_undo_goes_back_across_snapshots_and_restarts(database_url, monkeypatch):
    def play():
        view = blockade.view()
        return view["characters"], view["conflict"], view["undo"]

    monkeypatch.setattr(snapshots, "EVERY", 10)
    with serving(database_url) as client:
        blockade = api.blockade(client)
        blockade.do("effect.add", name="Smoke", rounds=2)
        earlier = []
        for _ in range(14):
            earlier.append(play())
            blockade.do("turn.pass", character=earlier[-1][1]["turn"])
            blockade.do("chat.say", text="Next!")

    for _ in range(2):
        with serving(database_url) as blockade.client:
            for _ in range(7):
                blockade.do("undo")
                assert play() == earlier.pop()


def test_a_server_with_a_stale_cache_neither_refuses_nor_accepts_by_it(database_url):
    with serving(database_url) as one, serving(database_url) as other:
        blockade = api.blockade(one)

        def on(client):
            blockade.client = client
            return blockade

        on(other).do("turn.pass", character="Donna")
        on(other).do("turn.pass", character="Donna")
        on(one).do("turn.pass", character="Frank")

        assert problem(on(other).send("turn.pass", character="Frank")) == (409, "out_of_turn")
        assert on(other).do("undo", key="one") == on(one).do("undo", key="one")
        assert on(one).view()["conflict"]["turn"] == blockade.ids("Frank")
