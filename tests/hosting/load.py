"""Bots that play on through any fault, as a good client does: by asking again with the same key."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import uuid4

import httpx
from sqlalchemy import text

from app.campaigns import upkeep
from app.store import engine
from tests.bots import Bots, OverHttp
from tests.servers import eventually


class Persistent:
    """A client that sends each request to any of the servers, until one answers."""

    def __init__(self, servers):
        self._urls = [server.url for server in servers]
        self._client = httpx.Client(timeout=60, verify=False)  # plain HTTP, so no certificates to load
        self.answered = {}  # the `seq` of each accepted command, by its key
        self.retries = 0

    def get(self, path, **options):
        return self._insist("GET", path, **options)

    def post(self, path, headers=None, **options):
        key = uuid4().hex
        reply = self._insist("POST", path, headers={**(headers or {}), "Idempotency-Key": key}, **options)
        if path.endswith("/commands") and reply.is_success:
            self.answered[key] = reply.json()["seq"]
        return reply

    def close(self):
        self._client.close()

    def _insist(self, method, path, **options):
        def attempt():
            with suppress(httpx.TransportError):
                reply = self._client.request(method, random.choice(self._urls) + path, **options)
                if reply.status_code != 503:
                    return reply
            self.retries += 1
            return None

        return eventually(attempt)


class Load:
    """A table of each ruleset, and one that only talks, so that a command is nearly always under way."""

    def __init__(self, *servers):
        self._database_url = servers[0].database_url
        self.tables = [OverHttp(Persistent(servers), name) for name in ("pilgrims", "fate", "pilgrims")]
        self._games = [Bots(table, seed).play(10**6) for seed, table in enumerate(self.tables[:2])]
        self._games.append(iter(lambda: self.tables[2].do("chat.say", text="Are you there?"), None))
        self._over = False

    def __enter__(self):
        self._threads = ThreadPoolExecutor()
        self._playing = [self._threads.submit(self._play, game) for game in self._games]
        return self

    def __exit__(self, failure, *_):
        self._over = True
        self._threads.shutdown()
        if not failure:
            for playing in self._playing:
                playing.result()
            self._assert_stored_just_what_was_answered()
        for table in self.tables:
            table.client.close()

    @property
    def retries(self):
        return sum(table.client.retries for table in self.tables)

    def goes_on(self, commands=1):
        """Wait until every table has had that many more accepted."""
        goals = [(table.client, len(table.client.answered) + commands) for table in self.tables]
        eventually(lambda: self._raise_any() or all(len(client.answered) >= goal for client, goal in goals))
        time.sleep(random.random() / 50)  # so that what comes next falls at any point of a command

    def _raise_any(self):
        for playing in self._playing:
            if playing.done():
                playing.result()

    def _play(self, game):
        while not self._over:
            next(game)

    def _assert_stored_just_what_was_answered(self):
        database = engine.connect(engine.parse_url(self._database_url))
        query = "SELECT key, seq, last_seq, type FROM command WHERE campaign_id = :id ORDER BY seq"
        with database.connect() as connection:
            for table in self.tables:
                rows = connection.execute(text(query), {"id": table.id}).all()
                given = [(row.key, row.last_seq) for row in rows if row.type not in _SEATING]
                assert given == list(table.client.answered.items())
                assert [row.seq for row in rows[1:]] == [row.last_seq + 1 for row in rows[:-1]]
                assert table.view()["seq"] == rows[-1].last_seq
                assert upkeep.check(database.url, table.id).complaints == []
        database.dispose()


_SEATING = ("campaign.found", "seat.join")
