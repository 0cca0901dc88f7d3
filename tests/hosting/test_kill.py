"""Servers die in mid-play. On leaving, `Load` checks that the log holds just what was answered, once."""

from tests.hosting.forked import Forked
from tests.hosting.load import Load


def test_a_server_is_killed_twenty_times_under_load(database_url):
    with Forked(database_url) as server, Load(server) as load:
        for _ in range(20):
            load.goes_on()
            server.kill()
            server.start()
        load.goes_on()

        assert load.retries >= 20


def test_one_of_two_servers_is_killed(postgres):
    url = postgres.new_database()
    with Forked(url) as one, Forked(url) as other, Load(one, other) as load:
        for victim in (one, other):
            load.goes_on(5)
            victim.kill()
            load.goes_on(3)
            victim.start()
        load.goes_on(5)

        assert load.retries
