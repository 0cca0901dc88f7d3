import logging
import socket
import sqlite3
from contextlib import closing

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from app.campaigns import tokens
from app.logs import Discreet
from tests.api import Campaign
from tests.hosting.forked import Forked
from tests.hosting.watching import watch


def test_no_token_reaches_the_log_even_in_a_traceback(tmp_path):
    server = Forked(f"sqlite:///{tmp_path}/concede.db")
    try:
        with httpx.Client(base_url=server.url, timeout=60) as client:
            table = Campaign(client)
            token = table.tokens["GM"]
            for path in (f"/seat/{token}", f"/join/{table.invite}", f"/seat/{token}/nowhere?token={token}"):
                client.get(path)
                client.post(path)
                with pytest.raises(InvalidStatus):
                    connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None)
            with watch(server, table) as page:
                page.send(token * 100)
            with socket.create_connection(("127.0.0.1", server.port)) as garbled:
                garbled.sendall(f"GET /seat/{token} HTTP/9\r\n\r\n".encode())
                garbled.recv(1000)

            # A damaged row, whose name the error will quote.
            table.do("chat.say", text="Hello")
            with closing(sqlite3.connect(tmp_path / "concede.db")) as database, database:
                database.execute("UPDATE event SET type = ? WHERE seq = 1", [token])
                database.execute("DELETE FROM snapshot")
            assert table.get(at=2).status_code == 500
    finally:
        server.stop()

    assert "Traceback" in server.output
    assert "[secret]" in server.output
    assert token not in server.output
    assert table.invite not in server.output


def test_secrets_are_known_by_their_shape():
    line = f"/seat/{tokens.new_secret()} https://discord.com/api/webhooks/123456789012345678/a-B_c?wait=1"

    assert Discreet().format(logging.makeLogRecord({"msg": line})) == (
        "/seat/[secret] https://discord.com/api/webhooks/[secret]?wait=1"
    )
