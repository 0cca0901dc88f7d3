import pytest
from fastapi.testclient import TestClient

from app.campaigns import commands, upkeep
from app.config import Config
from app.main import create_app
from app.rules.core import blanks
from app.rules.core.chat import Say
from app.rules.engine.event import EVENTS, read_event
from app.store import engine
from app.views import caches
from app.views.rulesets import VIEWS
from tests.api import blockade
from tests.bots import Bots, InMemory
from tests.campaign_files import all_that_is_seen, exported, imported, seated, written
from tests.ferry import crossing
from tests.leftovers import REGRET, delete, stored
from tests.samples import sample_of


def line_with(game, words):
    return next(
        line["seq"] for line in game.get("/events", limit=1000).json()["events"] if words in line["text"]
    )


def blank(game, seq, by="GM", **fields):
    return game.client.post(
        f"/api/campaigns/{game.id}/blank", json={"seq": seq, **fields}, headers=game.headers(by)
    )


def in_the_page_cache(words):
    return words in repr(list(caches._cache.values()))


def said(game):
    return [line["text"] for line in game.get("/events", "El", limit=1000).json()["events"]]


def test_only_the_gm_deletes_or_blanks(client):
    game = blockade(client)
    seq = game.do("chat.say", by="El", text=REGRET)["seq"]

    replies = [delete(game, "El"), blank(game, seq, "El")]
    for path in ("/delete", f"/blank/{seq}"):
        replies += [game.page(path, "El"), client.post(f"/c/{game.id}{path}", headers=game.headers("El"))]

    assert [reply.status_code for reply in replies] == [403] * 6
    assert f"El: {REGRET}" in said(game)


def test_blanked_terms_are_gone_from_every_place_that_held_them(client_on_both, database_url):
    game = blockade(client_on_both)
    game.do("concession.offer", by="El", character="El", to="Follower 1", terms=REGRET)
    for number in range(200):  # past a snapshot, with the offer open
        game.do("chat.say", text=f"Thinking, {number}")
    game.do("concession.accept", character="Follower 1")
    game.do("concession.narrate", by="El", character="El", text=f"She says “{REGRET}”, and goes.")
    offered = line_with(game, REGRET)
    assert b"zanzibar" in stored(database_url) and REGRET in game.page().text
    assert in_the_page_cache(REGRET)

    blank(game, offered).raise_for_status()

    assert not in_the_page_cache(REGRET)
    assert b"zanzibar" not in stored(database_url)
    assert "Zanzibar" not in f"{all_that_is_seen(game)}{exported(game)}{game.page().text}"
    assert game.get("/search", q="zanzibar").json()["events"] == []
    assert game.get("/rulings").json()["rulings"][0]["terms"] == "[blanked]"
    assert game.view(at=offered + 199)["concession"]["terms"] == "[blanked]"
    assert upkeep.check(engine.parse_url(database_url), game.id).complaints == []
    assert all_that_is_seen(imported(client_on_both, exported(game))) == all_that_is_seen(game)


@pytest.mark.parametrize("long", [0, 1_000], ids=["in another process", "on a thread"])
def test_undo_does_not_bring_blanked_stakes_back(client, monkeypatch, long):
    monkeypatch.setattr("app.campaigns.blanking.LONG_LOG", long)
    game = blockade(client)
    game.do("roll.declare", by="Donna", character="Donna", stakes=REGRET, contested=True)
    game.do("roll.cancel", by="Donna", character="Donna")

    blank(game, line_with(game, REGRET)).raise_for_status()
    game.do("undo")

    assert game.view()["roll"]["sides"][0]["stakes"] == "[blanked]"


def test_a_short_text_is_not_blanked_inside_others(client):
    game = blockade(client)
    seq = game.do("chat.say", by="El", text="block")["seq"]
    game.do("chat.say", by="Frank", text="A block of stone")

    blank(game, seq).raise_for_status()

    assert said(game)[-2:] == ["El: [blanked]", "Frank: A block of stone"]


def test_two_parties_whose_names_are_blanked_still_oppose_each_other(client):
    game = blockade(client)

    blank(game, line_with(game, "Get past"), texts=["Pilgrims", "Followers"]).raise_for_status()

    conflict = game.view()["conflict"]
    assert conflict["objective"] == "Get past the blockade"
    assert [len(party["characters"]) for party in conflict["parties"]] == [3, 3]
    assert all(party["name"].startswith("[blanked ") for party in conflict["parties"])
    game.do("roll.declare", by="Donna", character="Donna", stakes="Force past", contested=True)
    game.do("roll.oppose", character="Follower 1", stakes="Hold the road")


def test_a_blanked_skill_is_gone_from_the_track_that_it_lengthens(client):
    game = crossing(client)
    tracks = [{"name": "wealth", "boxes": [1, 2], "skill": "Zanzibar"}]
    game.do("character.create", name="Banker", skills={"Zanzibar": 1}, tracks=tracks)

    blank(game, line_with(game, "Banker has a refresh"), texts=["Zanzibar"]).raise_for_status()

    assert "Zanzibar" not in str(exported(game))
    assert game.character("Banker")["stress"] == {"wealth": [False] * 3}


def test_a_blank_that_names_no_words_changes_nothing(client):
    game = blockade(client)
    last = game.view()["seq"]

    replies = [
        blank(game, last),
        blank(game, last + 1),
        blank(game, 1, texts=["Road"]),
        blank(game, 1, texts=[]),
    ]

    assert [reply.status_code for reply in replies] == [409, 404, 422, 422]
    assert game.view()["seq"] == last


def test_a_second_server_lets_go_of_what_it_had_cached(client_on_both, database_url):
    game = blockade(client_on_both)
    game.do("roll.declare", by="Donna", character="Donna", stakes=REGRET, contested=True)
    with TestClient(create_app(Config(database_url=database_url, rate_limits=False))) as second:
        there = seated(second, game.id, game.tokens)
        with second.websocket_connect(f"/c/{game.id}/ws", headers=game.headers("El")) as socket:
            assert REGRET in socket.receive_text()
            seq = blank(game, line_with(game, REGRET)).json()["seq"]
            while f'data-seq="{seq}"' not in (push := socket.receive_text()):
                pass

        assert '<ol id="lines" class="lines">' in push and "[blanked]" in push and REGRET not in push
        there.do("roll.oppose", character="Follower 1", stakes="Hold the road")
        assert "Zanzibar" not in f"{there.view()}{there.page().text}"
        assert b"zanzibar" not in stored(database_url)

        delete(game)
        assert there.send("chat.say", text="Hello?").status_code == there.get().status_code == 401


@pytest.mark.parametrize("kind", EVENTS.values(), ids=EVENTS)
def test_any_event_can_be_stored_again_with_all_its_words_blanked(kind):
    event = sample_of(kind)
    words = blanks.words_of(event)

    data = blanks.blanked(event, {text: number for number, text in enumerate(words)}).to_json()

    assert not [text for text in words if text in data]
    assert blanks.words_of(read_event(kind.type, data)) == {}


@pytest.mark.parametrize("ruleset", VIEWS)
def test_a_game_with_every_word_blanked_still_holds_up(client, ruleset):
    entries = [passage.entry for passage in Bots(InMemory(ruleset, 5), 5).play_out(150).passages]
    words = {text: None for entry in entries for event in entry.events for text in blanks.words_of(event)}
    numbers = {text: number for number, text in enumerate(words) if text != "GM"}

    emptied = [
        one.but(events=tuple(blanks.blanked(event, numbers) for event in one.events)) for one in entries
    ]

    assert "Words <i>" in written(ruleset, entries).decode()
    assert "Words <i>" not in str(all_that_is_seen(imported(client, written(ruleset, emptied))))


def test_no_digest_is_left_to_confirm_a_guess_and_a_retry_still_does_nothing(client_on_both, database_url):
    game = blockade(client_on_both)
    first = game.do("chat.say", by="El", text=REGRET, key="once")
    digest = commands._digest(Say(text=REGRET)).encode()
    assert digest in stored(database_url)

    blank(game, first["seq"]).raise_for_status()

    assert digest not in stored(database_url)
    assert game.do("chat.say", by="El", text=REGRET, key="once") == first
    assert not any(REGRET in line for line in said(game))
