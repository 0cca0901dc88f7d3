"""Two servers on one Postgres, with no sticky routing."""

import copy
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from threading import Barrier

import httpx
import psutil
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.api import Campaign, blockade
from tests.hosting.forked import Forked
from tests.hosting.watching import offline, online, until, watch
from tests.servers import eventually


@pytest.fixture(scope="module")
def servers(postgres):
    url = postgres.new_database()
    with Forked(url) as one, Forked(url) as other:
        yield one, other


@pytest.fixture
def tables(servers):
    """The blockade, as each server has it."""
    with ExitStack() as stack:
        clients = [stack.enter_context(httpx.Client(base_url=one.url, timeout=60)) for one in servers]
        here = blockade(clients[0], real_dice=True)
        there = copy.copy(here)
        there.client = clients[1]
        there.view()
        yield here, there


def at_once(*calls):
    line = Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: (line.wait(), call())[1], calls))


def test_reads_follow_writes(tables):
    for stamina in range(8, 2, -1):
        writer, reader = tables if stamina % 2 else tables[::-1]
        writer.do("character.adjust", character="Donna", stamina=-1)

        assert reader.character("Donna")["stamina"] == stamina


def test_a_move_is_judged_by_what_the_other_server_has_done(tables):
    here, there = tables
    here.do("turn.pass", by="Donna", character="Donna")
    here.join("Latecomer")

    there.do("chat.say", by="Latecomer", text="Hello")
    here.do("undo")
    there.do("roll.declare", by="Donna", character="Donna", stakes="Climb", contested=False)

    assert here.send("turn.pass", by="Donna", character="Donna").status_code == 409


def test_pushes_cross_over(servers, tables):
    with watch(servers[1], tables[1], "El") as page:
        tables[0].do("chat.say", text="Over the wall")

        until(page, "Over the wall")


def test_a_write_is_announced_and_a_notice_holds_nothing_that_was_said(servers, tables):
    here, _ = tables
    with psycopg.connect(servers[0].database_url, autocommit=True) as eavesdropper:
        eavesdropper.execute("LISTEN concede")
        here.do("chat.say", text="Over the wall")

        with closing(eavesdropper.notifies(timeout=60)) as heard:
            notice = json.loads(next(notify.payload for notify in heard if here.id in notify.payload))

    assert notice | {"server": ""} == {"server": "", "campaign": here.id, "written": True, "present": []}


def test_presence_crosses_over(servers, tables):
    with watch(servers[0], tables[0]) as page:
        with watch(servers[1], tables[1], "El"):
            until(page, online("El"))
            assert online("El") in tables[0].page().text
        until(page, offline("El"))


def test_a_new_server_learns_who_is_present_and_a_dead_ones_people_go(servers, tables):
    with watch(servers[0], tables[0]) as page, Forked(servers[0].database_url) as doomed:
        with watch(doomed, tables[0], "El") as els_page:
            until(els_page, online("GM"))
            until(page, online("El"))

            doomed.kill()

        until(page, offline("El"))


def test_simultaneous_ballots_all_count_and_pay_once(tables):
    here, _ = tables
    for number in range(8):
        here.join(f"Guest {number}")
    here.do("concession.offer", by="El", character="El", to="Follower 1", terms="We turn back.")
    here.do("concession.reject", character="Follower 1")
    before = {name: here.character(name)["fate_points"] for name in ("El", "Follower 1")}

    at_once(
        *(
            lambda name=name, table=tables[number % 2]: table.do("vote.cast", by=name, verdict="fair")
            for number, name in enumerate(here.seats)
        )
    )

    here.do("concession.narrate", by="El", character="El")
    for table in tables:
        (ruling,) = table.get("/rulings").json()["rulings"]
        assert (ruling["verdict"], len(ruling["ballots"])) == ("fair", 12)
        assert table.character("El")["fate_points"] == before["El"] + 1
        assert table.character("Follower 1")["fate_points"] == before["Follower 1"] - 1


def test_one_key_sent_to_both_at_once_is_done_once(tables):
    def hit(table):
        return lambda: table.do("character.adjust", character="El", stamina=-1, key="hit")

    first, *others = at_once(*map(hit, tables * 3))

    assert others == [first] * 5
    assert tables[0].character("El")["stamina"] == 6


def test_a_dead_link_closes_everywhere(servers, tables):
    here, there = tables
    with watch(servers[0], here, "El") as near, watch(servers[1], there, "El") as far:
        path = f"/api/campaigns/{here.id}/seats/{here.seats['El']}/token"
        here.client.post(path, headers=here.headers()).raise_for_status()

        assert there.send("chat.say", by="El", text="Still here?").status_code == 401
        for page in (near, far):
            with pytest.raises(ConnectionClosed) as closed:
                until(page, "never")
            assert closed.value.rcvd.code == 4401


def test_a_deleted_campaign_closes_everywhere(servers, tables):
    here, there = tables
    with watch(servers[1], there, "El") as page:
        here.client.delete(f"/api/campaigns/{here.id}", headers=here.headers()).raise_for_status()

        with pytest.raises(ConnectionClosed) as closed:
            until(page, "never")

    assert (closed.value.rcvd.code, there.get().status_code) == (4401, 401)


def test_discord_hears_each_thing_once(servers, tables, discord):
    (here, there), channel = tables, discord.channel()
    path = f"/api/campaigns/{here.id}/discord/webhook"
    here.client.put(path, json={"url": channel.address}, headers=here.headers()).raise_for_status()

    with watch(servers[0], here), watch(servers[1], there):
        here.do("roll.declare", by="Donna", character="Donna", stakes="Climb", contested=False)
        for table in (there, here):
            table.do("roll.ready", by="Donna", character="Donna", dice=[6, 4], key="ready")
        # Each server posts in order, so once both have posted something later there is no more to come.
        for table, title in ((here, "Dusk"), (there, "Dawn")):
            table.do("session.start", title=title)
            channel.hears(title)

    once = ("now posted to Discord", "Donna rolls 10", "Dusk", "Dawn")
    assert [channel.text.count(words) for words in once] == [1, 1, 1, 1]


def test_servers_that_start_together_migrate_once(postgres):
    url = postgres.new_database()
    with ExitStack() as stack:
        for server in [stack.enter_context(Forked(url, wait=False)) for _ in range(4)]:
            server.wait()

    with psycopg.connect(url) as connection:
        assert connection.execute("SELECT * FROM alembic_version").rowcount == 1


def workers_of(server):
    """Once both of them have reached the database."""

    def both():
        children = psutil.Process(server.process.pid).children()
        with suppress(psutil.Error):  # one may be dying
            found = [child for child in children if any(link.raddr for link in child.net_connections())]
            return len(found) == 2 and found

    return eventually(both, seconds=300)


def test_workers_share_a_port_and_one_that_dies_is_replaced(postgres):
    with Forked(postgres.new_database(), "--workers", "2") as server:
        victim, _ = workers_of(server)
        with httpx.Client(base_url=server.url, timeout=60, headers={"Connection": "close"}) as client:
            table = Campaign(client)
            victim.kill()
            eventually(lambda: not victim.is_running())
            workers = workers_of(server)

            for number in range(10):
                assert table.do("chat.say", text=str(number))["seq"] == table.view()["seq"]

    assert server.process.exitcode == 0
    assert not any(worker.is_running() for worker in workers)


def test_workers_give_up_the_port_when_their_parent_is_killed(postgres):
    def port_is_free():
        with suppress(OSError), socket.create_server(("127.0.0.1", server.port)):
            return True

    with Forked(postgres.new_database(), "--workers", "2") as server:
        workers_of(server)

        server.kill()

        eventually(port_is_free)
