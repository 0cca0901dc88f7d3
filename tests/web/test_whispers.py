"""A line for one seat reaches that seat and the GM, by each road that carries lines, and nobody else."""

import json
from copy import copy

import pytest
from sqlalchemy import create_engine, text

from app.campaigns.notifying import notifier
from app.campaigns.recent import RECENT
from app.campaigns.upkeep import check
from app.store import engine
from tests.api import blockade
from tests.apps import serving
from tests.campaign_files import exported, forged, imported, upload
from tests.roads import listen

SECRETS = ("zqtold", "zqasked", "zqrolled")
NONE, ALL = set(), set(SECRETS)


def whispering(client):
    table = blockade(client)
    table.join("Watcher", "spectator")
    table.first = table.do("chat.say", text="/w El zqtold")["seq"]
    table.do("chat.say", "El", text="/w gm zqasked")
    table.do("chat.say", "El", text="/gmroll 2d6 zqrolled")
    return table


def found(text):
    return {secret for secret in SECRETS if secret in text}


def pushed(table, by, path="/ws"):
    seq = table.view()["seq"]
    with table.client.websocket_connect(f"/c/{table.id}{path}?since=1", headers=table.headers(by)) as socket:
        return listen(socket, seq)


def heard(table, by):
    """The secrets that this seat gets, which must be the same on every road."""
    seq = table.view()["seq"]
    replies = {
        "page": table.page("", by),
        "earlier": table.page("/log", by, before=seq + 1),
        "list": table.get("/events", by),
        "search": table.get("/search", by, q="zq"),
        "archive": table.page("/archive/search", by, q="zq"),
        "replay": table.page(f"/archive/replay/{seq}", by),
        "chronicle": table.page("/archive/chronicle", by, secrets=True),
        "markdown": table.page("/archive/chronicle.md", by, secrets=True),
    }
    texts = {road: reply.raise_for_status().text for road, reply in replies.items()}
    roads = {road: found(text.replace("</mark>", "")) for road, text in texts.items()}
    roads["socket"] = found(pushed(table, by))
    assert roads == dict.fromkeys(roads, roads["page"])
    return roads["page"]


def test_the_seat_and_the_gm_read_it_here_and_on_another_server(database_url):
    with serving(database_url) as client, serving(database_url) as other:
        here = whispering(client)
        there = copy(here)
        there.client = other

        for table in (here, there):
            readers = {by: heard(table, by) for by in table.seats}
            assert readers == {"GM": ALL, "El": ALL, "Donna": NONE, "Frank": NONE, "Watcher": NONE}
        there.do("chat.say", text="/w Donna zqtold")
        assert (heard(here, "Donna"), heard(here, "Frank")) == ({"zqtold"}, NONE)
    assert check(engine.parse_url(database_url), here.id).complaints == []


@pytest.mark.parametrize("by", ["GM", "El"])
def test_it_is_not_in_what_is_made_to_be_shown_to_others(client, by):
    table = whispering(client)
    table.do("conflict.end")
    paths = ["/stream", "/archive", "/archive/chronicle", "/archive/chronicle.md", "/archive/dice"]
    shown = [table.page(path, by).raise_for_status().text for path in paths]

    assert found("".join(shown) + table.page("/stream/log", by, before=999).text) == NONE
    assert found(pushed(table, by, "/stream/ws")) == NONE


def test_a_page_is_a_page_of_what_the_seat_may_read(client):
    table = whispering(client)
    last = table.do("chat.say", text="Aloud")["seq"]

    def first(by):
        (line,) = table.get("/events", by, after=table.first - 1, limit=1).json()["events"]
        return line["seq"], line["private_to"]

    assert (first("El"), first("Donna")) == ((table.first, table.seats["El"]), (last, None))


def test_an_old_whisper_is_among_the_earlier_lines_and_a_new_one_is_pushed(tmp_path):
    with serving(f"sqlite:///{tmp_path}/concede.db") as client:
        table = whispering(client)
        for number in range(RECENT):
            table.do("chat.say", text=f"Talk {number}")
    with serving(f"sqlite:///{tmp_path}/concede.db") as table.client:
        assert found(table.page("", "El").text) == NONE
        assert found(table.page("/log", "El", before=table.first + 3).text) == ALL
        with table.client.websocket_connect(f"/c/{table.id}/ws", headers=table.headers("El")) as socket:
            socket.receive_text()
            table.do("chat.say", text="/w El zqtold")
            assert found(socket.receive_text()) == {"zqtold"}


def test_it_follows_the_seat_and_the_gms_role_but_not_the_character(client):
    table = whispering(client)
    table.do("character.update", character="El", seat=table.seats["Frank"])
    table.do("undo")
    table.do("character.update", character="El", seat=table.seats["Frank"])
    table.do("seat.update", seat=table.seats["El"], role="spectator")
    assert (heard(table, "El"), heard(table, "Frank")) == (ALL, NONE)

    table.do("seat.update", seat=table.seats["Donna"], role="gm")
    assert heard(table, "Donna") == ALL
    table.do("seat.update", seat=table.seats["Donna"], role="player")
    assert heard(table, "Donna") == NONE

    table.do("seat.remove", seat=table.seats["El"])
    table.join("El")
    assert (heard(table, "El"), heard(table, "GM")) == (NONE, ALL)


def test_it_comes_back_from_a_file_and_can_be_blanked(client):
    original = whispering(client)
    table = imported(client, exported(original))
    assert (heard(table, "El"), heard(table, "Donna")) == (ALL, NONE)

    address = f"/api/campaigns/{table.id}/blank"
    client.post(address, json={"seq": original.first}, headers=table.headers()).raise_for_status()

    assert (heard(table, "El"), heard(table, "GM")) == (ALL - {"zqtold"},) * 2
    assert "GM (to El): [blanked]" in table.get("/events", "El").text
    assert "[blanked]" not in table.get("/events", "Donna").text


def test_discord_hears_of_a_pause_and_of_no_whisper(client, discord, monkeypatch):
    monkeypatch.setattr(notifier, "GATHER_SECONDS", 0.01)
    table, channel = blockade(client), discord.channel()
    address = f"/api/campaigns/{table.id}/discord/webhook"
    client.put(address, json={"url": channel.address}, headers=table.headers()).raise_for_status()
    table.do("chat.say", text="/w El zqtold")
    table.do("chat.say", "El", text="/gmroll 2d6 zqrolled")
    table.do("pause.call", "El")

    channel.hears("Someone asks for a pause")
    assert found(channel.text) == NONE


def test_neither_the_database_nor_a_file_says_who_paused(client_on_both, database_url):
    table = blockade(client_on_both)
    seq = table.do("pause.call", "El", key="els-key")["seq"]
    table.do("pause.call", "El", key="els-key")
    database = create_engine(engine.parse_url(database_url))
    with database.connect() as connection:
        query = text("SELECT seat, key, digest, character FROM command WHERE seq >= :seq")
        assert connection.execute(query, {"seq": seq}).all() == [("anonymous", None, None, None)] * 2
    database.dispose()
    file = json.loads(exported(table))

    assert table.seats["El"] not in json.dumps(file["commands"][-2:])
    assert imported(client_on_both, exported(table)).view("El")["paused"] is True
    file["commands"][-1]["seat"] = table.seats["El"]
    assert upload(client_on_both, forged(file)).json()["code"] == "impossible_file"
