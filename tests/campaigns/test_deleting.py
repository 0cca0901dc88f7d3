"""A deleted campaign goes a little at a time, and nothing of it is left."""

import asyncio
import sqlite3
from contextlib import closing
from pkgutil import resolve_name

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from app.campaigns import deleting
from app.config import Config
from app.main import create_app
from app.store import engine, erasing, pending_imports, scrubbing
from app.store.upkeep import consistent_read
from app.web.sockets import SEAT_ENDED
from tests.api import blockade
from tests.campaign_files import all_that_is_seen, seated
from tests.leftovers import REGRET, delete, stored
from tests.servers import eventually


def serving(database_url):
    return TestClient(create_app(Config(database_url=database_url, rate_limits=False)))


def regretted(client):
    game = blockade(client)
    game.do("chat.say", text=REGRET)
    return game


def rewrites(database_url):
    """`VACUUM` counts as a change of schema."""
    with closing(sqlite3.connect(engine.parse_url(database_url).database)) as file:
        return file.execute("PRAGMA schema_version").fetchone()[0]


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/concede.db"


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(scrubbing, "UNNOTICED", 0)
    monkeypatch.setattr(scrubbing, "_LULL", 10**6)
    monkeypatch.setattr(deleting, "ROUND_SECONDS", 0.05)


def test_a_deleted_campaign_leaves_no_trace_and_others_stay(client_on_both, database_url):
    game, other = blockade(client_on_both), blockade(client_on_both)
    game.do("chat.say", text=REGRET)
    before = all_that_is_seen(other)
    assert b"zanzibar" in stored(database_url)

    assert delete(game).status_code == 204

    assert game.get().status_code == game.send("chat.say", text="Hello?").status_code == 401
    assert client_on_both.get(f"/join/{game.invite}").status_code == 404
    assert b"zanzibar" not in stored(database_url) and game.id.encode() not in stored(database_url)
    assert all_that_is_seen(other) == before


def test_deleting_closes_the_sockets(client):
    game = blockade(client)
    with client.websocket_connect(f"/api/campaigns/{game.id}/ws", headers=game.headers("El")) as socket:
        delete(game)
        with pytest.raises(WebSocketDisconnect) as closed:
            while True:
                socket.receive_text()

    assert closed.value.code == SEAT_ENDED


def test_others_play_while_the_rows_go_and_no_server_shows_them(client_on_both, database_url, monkeypatch):
    game, other = regretted(client_on_both), blockade(client_on_both)
    database, statuses = client_on_both.app.state.library.database, []
    write = database.write

    def look():
        other.do("chat.say", text="Still here")
        invite = client_on_both.get(f"/join/{game.invite}")
        statuses.append((game.get().status_code, there.get().status_code, invite.status_code))

    async def write_then_look(campaign, what):
        await write(campaign, what)
        if getattr(what, "func", None) is erasing.delete_after:
            await asyncio.to_thread(look)

    with serving(database_url) as second:
        there = seated(second, game.id, game.tokens)
        monkeypatch.setattr(deleting, "_STRETCH", 10)
        monkeypatch.setattr(database, "write", write_then_look)

        assert delete(game).status_code == 204

    assert len(statuses) > 1 and set(statuses) == {(401, 401, 404)}
    assert game.id.encode() not in stored(database_url)


def test_a_deletion_that_was_cut_short_is_finished_by_the_next_server(database_url):
    with serving(database_url) as client:
        game, other = regretted(client), blockade(client)
        before = all_that_is_seen(other)
    database = engine.connect(engine.parse_url(database_url))
    with database.begin() as connection:
        erasing.mark_deleted(connection, game.id)
        erasing.delete_after(connection, game.id, 10)
        assert list(pending_imports.finished(connection)) == [other.id]
    database.dispose()

    with serving(database_url) as other.client:
        assert all_that_is_seen(other) == before
        eventually(lambda: game.id.encode() not in stored(database_url))


def test_a_small_file_is_rewritten_before_the_reply(sqlite_url):
    with serving(sqlite_url) as client:
        game, before = regretted(client), rewrites(sqlite_url)
        delete(game)

        assert rewrites(sqlite_url) > before


@pytest.mark.parametrize("limit", ["app.store.scrubbing._LULL", "app.campaigns.deleting.LONGEST_SCRUB_DELAY"])
def test_a_large_file_is_rewritten_in_a_lull_or_when_overdue(sqlite_url, large, monkeypatch, limit):
    with serving(sqlite_url) as client:
        game, before = regretted(client), rewrites(sqlite_url)
        delete(game)
        assert rewrites(sqlite_url) == before

        monkeypatch.setattr(limit, 10 * deleting.ROUND_SECONDS)

        eventually(lambda: rewrites(sqlite_url) > before)


def test_a_large_file_is_rewritten_once_when_the_server_stops(sqlite_url, large):
    with serving(sqlite_url) as client:
        game, before = regretted(client), rewrites(sqlite_url)
        delete(game)
    with serving(sqlite_url):
        pass

    assert rewrites(sqlite_url) == before + 1
    assert b"zanzibar" not in stored(sqlite_url)


def test_a_backup_only_puts_the_scrubbing_off(sqlite_url, monkeypatch, caplog):
    monkeypatch.setattr(scrubbing, "_ATTEMPTS", 1)
    url = engine.parse_url(sqlite_url)
    with serving(sqlite_url) as client:
        game = regretted(client)
        with consistent_read(url) as backup:
            pending_imports.finished(backup)
            assert delete(game).status_code == 204
            assert "a long read kept the WAL from being emptied" in caplog.text

        eventually(lambda: not scrubbing.scrub(url))
        assert b"zanzibar" not in stored(sqlite_url)


@pytest.mark.parametrize(
    ("step", "method", "path", "body"),
    [
        ("app.campaigns.blanking.in_background", "POST", "blank", lambda game: {"seq": game.view()["seq"]}),
        ("app.campaigns.discord.set_user", "PUT", "discord/user", lambda game: {"user_id": "1" * 18}),
    ],
)
def test_a_write_that_races_a_delete_finds_no_seat(client_on_both, monkeypatch, step, method, path, body):
    game, original = regretted(client_on_both), resolve_name(step)

    async def after_a_delete(*arguments):
        await asyncio.to_thread(delete, game)
        return await original(*arguments)

    monkeypatch.setattr(step, after_a_delete)

    address = f"/api/campaigns/{game.id}/{path}"
    reply = client_on_both.request(method, address, json=body(game), headers=game.headers())

    assert (reply.status_code, reply.json()["code"]) == (401, "no_seat")
