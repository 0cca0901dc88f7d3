"""What is too large is refused by a real server without being read."""

import re
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from tests.api import Campaign
from tests.hosting.watching import until, watch
from tests.roads import roads

MEGABYTE = 1024 * 1024


def status_of_unfinished(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(request)
        return int(connection.recv(12).split()[1])


def head(table, path, *headers, method="POST"):
    lines = [f"{method} {path} HTTP/1.1", "Host: localhost", f"Authorization: Bearer {table.tokens['GM']}"]
    return "\r\n".join([*lines, *headers, "", ""]).encode()


def test_no_route_waits_for_a_body_of_a_gigabyte(server, http, client):
    for road in roads(client.app):
        if road.method in ("POST", "PUT"):
            table = Campaign(http)
            ids = {"campaign": table.id, "invite": table.invite, "ruleset": "fate"}
            path = re.sub(r"\{(\w+)\}", lambda name, ids=ids: ids.get(name[1], "1"), road.path)
            request = head(table, path, f"Content-Length: {1024 * MEGABYTE}", method=road.method)

            assert status_of_unfinished(server, request) < 500, road


@pytest.mark.parametrize(
    ("path", "megabytes"),
    [
        ("/api/campaigns", 1),
        ("/api/campaigns/{}/commands", 1),
        ("/c/{}/commands", 1),
        ("/api/campaigns/{}/characters/import", 10),
        ("/api/campaigns/{}/pictures", 20),
        ("/api/campaigns/import", 200),
        ("/import", 200),
    ],
)
def test_a_declared_size_past_the_limit_is_refused_at_once(server, http, path, megabytes):
    table = Campaign(http)
    size = f"Content-Length: {megabytes * MEGABYTE + 100_000}"

    assert status_of_unfinished(server, head(table, path.format(table.id), size)) == 413


def test_a_body_of_undeclared_size_is_refused_as_it_passes_the_limit(server, http):
    request = head(Campaign(http), "/api/campaigns", "Transfer-Encoding: chunked")
    chunk = b"%x\r\n%s\r\n" % (MEGABYTE + 1, b" " * (MEGABYTE + 1))

    assert status_of_unfinished(server, request + chunk) == 413


@pytest.mark.parametrize("depth", [65, 100_000])
def test_json_is_at_most_64_levels_deep(http, depth):
    table, nest = Campaign(http), "[" * (depth - 1) + "]" * (depth - 1)
    bodies = {
        "/api/campaigns": f'{{"name": "A", "gm_name": "B", "settings": {nest}}}',
        f"/api/campaigns/{table.id}/commands": f'{{"type": "rest", "characters": {nest}}}',
    }

    for path, body in bodies.items():
        assert http.post(path, content=body, headers=table.headers()).status_code == 422


def test_a_socket_takes_no_long_message(server, http):
    with watch(server, Campaign(http)) as page:
        page.send("x" * 1025)

        with pytest.raises(ConnectionClosed) as closed:
            until(page, "never")

    assert closed.value.rcvd.code == 1009
