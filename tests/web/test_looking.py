"""Who is looking at the table, which is less than who is online."""

import asyncio

import pytest

from app.campaigns import looking
from app.store.engine import parse_url
from app.store.peers import Peers
from tests import api
from tests.servers import eventually


@pytest.fixture
def table(client, monkeypatch):
    monkeypatch.setattr(looking, "SILENCE_SECONDS", 3600)
    return api.blockade(client)


def connect(table, by="Donna", address="/c/{}/ws"):
    return table.client.websocket_connect(address.format(table.id), headers=table.headers(by))


def say(socket, word):
    socket.send_text(word)
    while socket.receive_text() != "pong":
        pass


def lookers(table):
    seats = table.client.app.state.library.in_memory[table.id].looking
    return {name for name, seat in table.seats.items() if seat in seats}


def test_a_seat_looks_while_any_page_of_its_own_is_in_sight(table):
    with connect(table) as laptop:
        say(laptop, "ping")
        assert lookers(table) == set()
        with connect(table) as phone:
            say(phone, "looking")
            say(laptop, "looking")
            say(laptop, "ping")
            assert lookers(table) == {"Donna"}
        eventually(lambda: lookers(table) == set())


def test_looking_and_looking_away_build_nobodys_page_again(table):
    with connect(table) as page:
        say(page, "ping")
        live = table.client.app.state.library.in_memory[table.id]
        shown = live.viewer(live.state.gm).audience

        say(page, "looking")
        say(page, "ping")

        assert live.viewer(live.state.gm).audience is shown


@pytest.mark.parametrize("address", ["/api/campaigns/{}/ws", "/c/{}/stream/ws", "/c/{}/ws?stream=true"])
def test_a_bot_and_a_stream_never_look(table, address):
    with connect(table, address=address) as socket:
        say(socket, "looking")

        assert lookers(table) == set()


def test_a_page_that_falls_silent_stops_looking_and_stays_online(table, monkeypatch):
    with connect(table) as phone:
        say(phone, "looking")
        assert lookers(table) == {"Donna"}
        monkeypatch.setattr(looking, "SILENCE_SECONDS", 0.01)
        say(phone, "looking")

        eventually(lambda: lookers(table) == set())
        assert '<li class="online"><bdi>Donna<' in table.page().text


def test_other_servers_hear_who_is_looking(postgres):
    url = parse_url(postgres.new_database())

    async def heard():
        here, there = Peers(url), Peers(url)
        tasks = [asyncio.create_task(one.run(lambda _: None, lambda _: None)) for one in (here, there)]
        here.seated_here("road", frozenset({"El", "Donna"}))
        async with asyncio.timeout(60):
            for seats in (frozenset({"El"}), frozenset()):
                here.looking_here("road", seats)
                while there.looking_elsewhere("road") != seats:
                    await asyncio.sleep(0.01)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        return there.seated_elsewhere("road")

    assert asyncio.run(heard()) == {"El", "Donna"}
