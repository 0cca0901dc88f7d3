"""Postgres as people reach it: through a pooler, by an odd URL, or from a system with no driver for it."""

import asyncio
import subprocess
import sys
from importlib.metadata import requires
from urllib.parse import quote

import psycopg
import pytest
from packaging.requirements import Requirement

from app.cli import serve
from app.config import Config
from app.store import engine, peers, upkeep
from tests.api import blockade
from tests.apps import serving
from tests.servers import ROOT, eventually


def test_play_and_backups_work_through_pgbouncer_in_transaction_mode(postgres, tmp_path):
    with postgres.pooled(postgres.new_database()) as url, serving(url) as client:
        with psycopg.connect(url) as one, psycopg.connect(url) as other:  # so that the pool holds several
            assert one.execute("SELECT 1").fetchone() == other.execute("SELECT 1").fetchone()
        game = blockade(client)

        for number in range(60):
            assert game.do("chat.say", text=str(number))["seq"] == game.view()["seq"]
        assert upkeep.back_up(engine.parse_url(url), tmp_path / "backup") == 1


def test_behind_pgbouncer_the_warning_says_why_no_notices_come(postgres, monkeypatch, caplog):
    monkeypatch.setattr(peers, "SILENCE_SECONDS", 0.2)
    with postgres.pooled(postgres.new_database()) as url, serving(url):
        eventually(lambda: "pooler in transaction mode" in caplog.text)


def test_a_listener_that_cannot_connect_gives_the_reason_and_not_the_password(postgres, caplog):
    url = engine.parse_url(postgres.url("missing")).set(password="hunter2")

    async def listen():
        task = asyncio.create_task(peers.Peers(url).run(print, print))
        await asyncio.to_thread(eventually, lambda: caplog.text)
        task.cancel()

    asyncio.run(listen())

    assert 'database "missing" does not exist' in caplog.text
    assert "hunter2" not in caplog.text


@pytest.mark.parametrize(
    ("password", "query"),
    [
        ("open sesame", ""),
        ("a+b%20@/:?#&='\\é", ""),
        ("plain", "?options=-c%20search_path%3Dpublic"),
        ("plain", "?application_name=our%20club&connect_timeout=30"),
    ],
)
def test_notices_cross_over_whatever_the_url_holds(postgres, password, query):
    address = postgres.new_database().replace("concede@", f"concede:{quote(password, safe='')}@") + query
    url = engine.parse_url(address)

    async def meet():
        here, there, heard = peers.Peers(url), peers.Peers(url), asyncio.Event()
        here.seated_here("road", frozenset({"El"}))
        tasks = [asyncio.create_task(one.run(print, lambda _: heard.set())) for one in (here, there)]
        await asyncio.wait_for(heard.wait(), 60)
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        return there.seated_elsewhere("road")

    assert asyncio.run(meet()) == {"El"}
    assert engine.postgres_arguments(url)["password"] == password


def test_a_urls_own_options_win_over_the_defaults():
    arguments = engine.postgres_arguments(engine.parse_url("postgres://db/concede?connect_timeout=30"))

    assert (arguments["connect_timeout"], arguments["keepalives_idle"]) == ("30", 10)


def test_on_windows_postgres_is_served_from_a_loop_that_psycopg_can_use(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    on_postgres, on_sqlite = Config(database_url="postgres://db/concede"), Config(database_url="sqlite:///a")
    monkeypatch.setattr(serve.logs, "CONFIG", None)  # uvicorn would apply it to this process

    assert serve._options(on_postgres).get_loop_factory() is asyncio.SelectorEventLoop
    assert serve._options(on_sqlite).loop == "auto"


@pytest.mark.parametrize(
    ("system", "machine", "built"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("linux", "armv7l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_psycopgs_binary_is_asked_for_only_where_it_has_a_build(system, machine, built):
    (binary,) = [one for one in map(Requirement, requires("concede")) if "binary" in one.extras]

    assert binary.marker.evaluate({"sys_platform": system, "platform_machine": machine}) is built


def test_without_libpq_sqlite_is_served_and_postgres_is_refused_in_one_line(postgres, tmp_path):
    program = f"""
import sys
sys.modules["psycopg"] = None  # importing it now fails, as it does without libpq
from app.cli import main
from tests.apps import serving
with serving("sqlite:///{tmp_path}/concede.db") as client:
    print(client.get("/healthz").status_code)
main()
"""
    command = [sys.executable, "-c", program, "check", "--database-url", postgres.url()]

    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert (done.stdout, done.returncode) == ("200\n", 1)
    assert "libpq" in done.stderr and len(done.stderr.splitlines()) == 1
