"""How `concede serve` gives up."""

import os
import socket
import subprocess

import pytest

from tests.servers import CONCEDE, ROOT, free_port


@pytest.fixture
def last_words(tmp_path):
    def last_words(*arguments, **settings):
        settings = {"CONCEDE_DATABASE_URL": f"sqlite:///{tmp_path}/a.db", "CONCEDE_PORT": "0", **settings}
        done = subprocess.run(
            [*CONCEDE, "serve", *arguments],
            cwd=ROOT,
            env=os.environ | settings,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.returncode == 1
        (line,) = (done.stdout + done.stderr).splitlines()
        return line

    return last_words


def test_a_port_in_use(last_words):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        assert f"Cannot listen on 127.0.0.1:{port}: Address already in use" in last_words("--port", str(port))


def test_a_host_that_is_no_name(last_words):
    assert "no such address" in last_words("--host", "ü..x")


def test_an_unreachable_database_is_named_without_its_password(last_words):
    line = last_words("--database-url", f"postgres://gm:hunter2@127.0.0.1:{free_port()}/games")

    assert line.startswith("Cannot open the database at postgresql://gm:***@127.0.0.1")
    assert "hunter2" not in line


def test_a_data_folder_that_cannot_be_made(last_words, tmp_path):
    (file := tmp_path / "file").touch()

    line = last_words(CONCEDE_DATABASE_URL="", HOME=str(file), XDG_DATA_HOME=str(file))

    assert line.startswith(f"Cannot make the data folder {file}")


def test_two_workers_on_sqlite(last_words, tmp_path):
    assert "More than one worker needs Postgres: SQLite cannot" in last_words("--workers", "2")
    assert not list(tmp_path.iterdir())


def test_a_public_url_that_is_no_address(last_words):
    assert last_words(CONCEDE_PUBLIC_URL="example.org").startswith("Public url must be a whole address")
