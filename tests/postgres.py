"""A throwaway Postgres, started from the programs that are installed."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg

from tests.servers import eventually, free_port

_HOMES = [
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
]


def find_programs():
    """The folder that holds initdb and pg_ctl, or None."""
    on_path = shutil.which("initdb")
    folders = [Path(on_path).resolve().parent] if on_path else []
    folders += [folder for home in _HOMES for folder in sorted(Path("/").glob(home), reverse=True)]
    return next((folder for folder in folders if (folder / "pg_ctl").exists()), None)


class Postgres:
    def __init__(self):
        self.programs = find_programs()
        if self.programs is None:
            raise RuntimeError(
                "The tests need PostgreSQL's server (initdb and pg_ctl). scripts/test installs it."
            )
        self.folder = Path(tempfile.mkdtemp(prefix="concede-postgres-"))
        self.port = free_port()
        self._numbers = count()
        self._user = "nobody" if os.geteuid() == 0 else None  # Postgres refuses to run as root
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run(
            "initdb", "--username=concede", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"
        )
        self.start()

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        self._run("pg_ctl", "start", "--wait", "--log", str(self.folder / "log"), "--options", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def remove(self):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def url(self, database="postgres"):
        return f"postgresql://concede@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    @contextmanager
    def pooled(self, url):
        """The same database, through PgBouncer in transaction mode."""
        program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
        assert program, "The tests need pgbouncer. scripts/test installs it."
        port = free_port()
        settings = self.folder / f"pgbouncer-{port}.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=concede\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        address = url.replace(f":{self.port}/", f":{port}/")

        def answers():
            assert process.poll() is None, "PgBouncer did not start."
            with suppress(psycopg.OperationalError), psycopg.connect(address):
                return True

        with subprocess.Popen([program, "--quiet", settings], user=self._user) as process:
            try:
                eventually(answers)
                yield address
            finally:
                process.kill()

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(command, user=self._user, cwd=self.folder, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stdout}{done.stderr}")
