"""Pushes across restarts, copies and several servers."""

import copy
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
from fastapi.testclient import TestClient

from app.config import Config
from app.main import create_app
from app.store import upkeep
from app.store.engine import parse_url
from tests.api import Campaign, blockade
from tests.hosting.forked import Forked
from tests.pushing import looking, pushing, rows, settle
from tests.servers import eventually

TURN, WHISPER = "Your Turn", "A whisper for you"


def through(client, campaign):
    there = copy.copy(campaign)
    there.client = client
    return there


def give_donna_her_turn_again(campaign):
    campaign.do("turn.pass", character="Donna")
    campaign.do("undo")


def test_a_subscription_ends_with_its_token_its_seat_or_its_campaign(database_url, service):
    with pushing(database_url, service) as client:
        table = blockade(client, start=False)
        for name in ("GM", "El", "Frank"):
            service.subscribe(table, name)
        address = f"/api/campaigns/{table.id}"

        client.post(f"{address}/seats/{table.seats['El']}/token", headers=table.headers()).raise_for_status()
        table.do("seat.remove", seat=table.seats["Frank"])
        assert [row.seat for row in rows(client, table)] == [table.seats["GM"]]

        client.delete(address, headers=table.headers()).raise_for_status()
        assert rows(client, table) == []


def test_a_restart_neither_loses_a_move_nor_repeats_one(database_url, service):
    with pushing(database_url, service) as client:
        table = blockade(client)
        settle(client, service)
        phone = service.subscribe(table, "Donna")
        with looking(table, "Donna"):
            give_donna_her_turn_again(table)
            table.do("pause.call")
    assert phone.titles == []

    for lifts in (True, False):
        with pushing(database_url, service) as table.client:
            table.do("pause.lift") if lifts else table.do("chat.say", text="Donna?")
            settle(table.client, service)
        assert phone.titles == [TURN]


def test_a_move_made_as_the_server_stops_is_pushed_by_the_next(database_url, service, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("app.campaigns.pushing.notifier.GATHER_SECONDS", 600)
        with pushing(database_url, service) as client:
            table = blockade(client, start=False)
            phone = service.subscribe(table, "Donna")
            table.do("call.roll", text="Climb", characters=table.ids(["Donna"]))
    assert phone.titles == []

    with pushing(database_url, service):
        phone.hears("Your roll")


def test_a_service_that_the_host_has_taken_off_the_list_is_sent_nothing(tmp_path, service):
    url = f"sqlite:///{tmp_path}/concede.db"
    with pushing(url, service) as client:
        table = blockade(client, start=False)
        phone = service.subscribe(table, "El")
    with TestClient(create_app(Config(database_url=url, push_services=""))) as table.client:
        table.do("chat.say", text="Psst", to=table.seats["El"])
    assert phone.requests == []  # though a server sends what is waiting before it stops

    with pushing(url, service) as table.client:
        table.do("chat.say", text="Psst", to=table.seats["El"])
    assert phone.titles == [WHISPER]


def test_a_backup_and_a_copy_keep_the_key_and_the_subscriptions(database_url, service, tmp_path):
    source = f"sqlite:///{tmp_path}/source.db"
    with pushing(source, service) as client:
        table = blockade(client, start=False)
        phone = service.subscribe(table, "El")
    with pushing(database_url, service):
        pass  # it has made a key of its own

    upkeep.back_up(parse_url(source), tmp_path / "backup.db")
    upkeep.copy(parse_url(f"sqlite:///{tmp_path}/backup.db"), parse_url(database_url))

    with pushing(database_url, service) as table.client:
        table.do("chat.say", text="Psst", to=table.seats["El"])
        phone.hears(WHISPER)


def test_two_servers_know_who_is_looking_and_push_each_move_once(postgres, service):
    url = postgres.new_database()
    with pushing(url, service) as one, pushing(url, service) as other:
        here = blockade(one)
        there = through(other, here)
        settle(one, service)
        phone = service.subscribe(there, "Donna")

        for times in range(1, 4):
            with looking(there, "Donna"):
                eventually(lambda: one.app.state.library.in_memory[here.id].looking)
                give_donna_her_turn_again(here)
                settle(one, service)
                give_donna_her_turn_again(there)
                settle(other, service)
                assert phone.titles == [TURN] * (times - 1)
            phone.hears(TURN, times)  # both servers see her leave
            eventually(lambda: not one.app.state.library.in_memory[here.id].looking)

        settle(one, service)
        settle(other, service)
        assert phone.titles == [TURN] * 3


def test_processes_that_start_together_sign_with_one_key(postgres, service):
    url = postgres.new_database()
    with ExitStack() as stack:
        servers = [stack.enter_context(Forked(url, wait=False, push_services=service.url)) for _ in "12"]
        with ThreadPoolExecutor() as threads:
            list(threads.map(Forked.wait, servers))
        clients = [stack.enter_context(httpx.Client(base_url=one.url, timeout=60)) for one in servers]
        here = Campaign(clients[0])
        seat = here.join("El")
        phone = service.subscribe(here, "El")

        for times, client in enumerate(clients, 1):
            through(client, here).do("chat.say", text="Psst", to=seat)
            phone.hears(WHISPER, times)

    assert len(phone.requests) == 2
