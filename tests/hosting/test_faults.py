"""The database, the disk or a client lets a real server down."""

import socket

import httpx
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.api import Campaign, blockade
from tests.hosting.forked import Forked
from tests.hosting.load import Load
from tests.hosting.watching import online, until, watch
from tests.servers import eventually

LONG = "🐺" * 9_990


def client_of(server):
    return httpx.Client(base_url=server.url, timeout=60)


def test_postgres_is_restarted_in_mid_play(own_postgres):
    url = own_postgres.new_database()
    with Forked(url) as one, Forked(url) as other, Load(one, other) as load, client_of(one) as client:
        table = Campaign(client)
        with watch(other, table) as page:
            for mode in ("fast", "immediate"):
                load.goes_on(3)
                own_postgres.stop(mode)
                meanwhile = [client.get("/healthz"), table.get(), table.send("chat.say", text="Lost")]
                own_postgres.start()

                assert {(reply.status_code, reply.json()["code"]) for reply in meanwhile} == {
                    (503, "database_away")
                }
                table.do("chat.say", text=f"Back from {mode}")
                assert "Lost" not in "".join(until(page, f"Back from {mode}"))
            load.goes_on(3)


def test_the_listeners_connection_is_cut(postgres):
    url = postgres.new_database()
    listeners = (
        "SELECT pid FROM pg_stat_activity "
        "WHERE application_name = 'concede listener' AND datname = current_database()"
    )
    with Forked(url) as one, Forked(url) as other, client_of(one) as client:
        table = blockade(client)
        with watch(other, table) as page, psycopg.connect(url, autocommit=True) as admin:
            eventually(lambda: admin.execute(listeners).rowcount == 2)
            admin.execute(f"SELECT pg_terminate_backend(pid, 30000) FROM ({listeners}) AS listeners")

            table.do("chat.say", text="Said while nobody listened")

            until(page, "Said while nobody listened")
            with watch(one, table, "El"):
                until(page, online("El"))  # which only a notice can bring
    assert "Polling until they are back" in other.output


def test_the_disk_fills_up_under_sqlite(tmp_path):
    with Forked(f"sqlite:///{tmp_path}/concede.db", disk=2_000_000) as server, client_of(server) as client:
        table = Campaign(client)
        with watch(server, table) as page:
            for number in range(100):
                before = table.view()
                reply = table.send("chat.say", text=f"{LONG} {number}.", key=str(number))
                if not reply.is_success:
                    break

            assert (reply.status_code, reply.json()["code"]) == (503, "database_away")
            assert table.view() == before
            server.free_disk()
            eventually(lambda: table.send("chat.say", text="Room again").is_success)
            assert f"🐺 {number}." not in "".join(until(page, "Room again"))

        table.do("chat.say", text=f"{LONG} {number}.", key=str(number))
        played = table.view(), table.get("/events", limit=1000).json()
        server.kill()
        server.start()
        assert (table.view(), table.get("/events", limit=1000).json()) == played
        assert sum(LONG in event["text"] for event in played[1]["events"]) == number + 1


@pytest.mark.parametrize("when", ["IMMEDIATE", "DEFERRED"], ids=["at a row", "at the commit"])
def test_the_disk_fills_up_under_postgres(postgres, when):
    url = postgres.new_database()
    with Forked(url) as server, client_of(server) as client, psycopg.connect(url, autocommit=True) as admin:
        table = blockade(client)
        before = table.view()
        admin.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
            f"CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON line DEFERRABLE INITIALLY {when} "
            "FOR EACH ROW EXECUTE FUNCTION no_room()"
        )

        assert table.send("character.adjust", character="El", stamina=-2, key="hit").status_code == 503
        assert table.view() == before

        admin.execute("DROP TRIGGER no_room ON line")
        for _ in range(2):
            table.do("character.adjust", character="El", stamina=-2, key="hit")
        assert table.character("El")["stamina"] == 5


def deaf(server, table):
    """A socket that takes in next to nothing until it is read."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
    narrow.connect(("127.0.0.1", server.port))
    return watch(server, table, sock=narrow, max_queue=1, ping_interval=None, close_timeout=0)


def flood(table):
    """12 MB of pushes, which is more than the system's buffers hold."""
    for _ in range(300):
        table.do("chat.say", text=LONG)
    table.do("chat.say", text="The last word")


def test_a_socket_that_never_reads_holds_up_nobody_and_skips_ahead(tmp_path):
    with Forked(f"sqlite:///{tmp_path}/concede.db") as server, client_of(server) as client:
        table = Campaign(client)
        with deaf(server, table) as asleep, watch(server, table, max_queue=None) as awake:
            flood(table)

            until(awake, "The last word")
            assert len(until(asleep, "The last word")) < 200


def test_sigterm_stops_it_cleanly_with_sockets_open(database_url):
    with Forked(database_url) as server, client_of(server) as client, Load(server) as load:
        table = Campaign(client)
        with watch(server, table) as page:
            load.goes_on()

            assert server.stop() == 0

            with pytest.raises(ConnectionClosed) as closed:
                until(page, "never")
        assert closed.value.rcvd.code == 1012  # "restarting"
        assert len(server.output.splitlines()) == 2, server.output
        server.start()
        load.goes_on()


def test_sigterm_does_not_wait_for_ever_on_a_socket_that_never_reads(tmp_path):
    with Forked(f"sqlite:///{tmp_path}/concede.db") as server, client_of(server) as client:
        table = Campaign(client)
        with deaf(server, table):
            flood(table)

            assert server.stop() == 0
