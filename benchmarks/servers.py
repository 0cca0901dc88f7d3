"""Each server in a process of its own, on a free port of the loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from tempfile import mkdtemp

import httpx
import psutil

from benchmarks import script
from benchmarks.tables import stand_in_moves

HERE = Path(__file__).parent


@dataclass
class Server:
    port: int
    process: psutil.Process

    def client(self) -> httpx.Client:
        return httpx.Client(base_url=f"http://127.0.0.1:{self.port}", timeout=300, trust_env=False)

    def found(self, names: Sequence[str]) -> list[script.Campaign]:
        with self.client() as client:
            return [script.found(client, name) for name in names]

    def cpu(self) -> float:
        """Seconds, in all its threads, the kernel's share included."""
        times = self.process.cpu_times()
        return float(times.user + times.system)

    def memory(self) -> int:
        """Resident bytes, with those of any process that it has started for long work."""
        total = 0
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total


def new_sqlite(folder: Path) -> str:
    return f"sqlite:///{mkdtemp(dir=folder)}/concede.db"


@contextmanager
def concede(database_url: str, module: str = "app") -> Iterator[Server]:
    port = _free_port()
    command = [sys.executable, "-m", module, "serve", "--host=127.0.0.1", f"--port={port}", "--workers=1"]
    yield from _running([*command, f"--database-url={database_url}"], port, CONCEDE_RATE_LIMITS="off")


@contextmanager
def floor() -> Iterator[Server]:
    port = _free_port()
    yield from _running([sys.executable, "-m", "benchmarks.floor", str(port)], port)


@contextmanager
def boardgame(folder: Path, flat_file: bool, aged: Sequence[str] = (), played: int = 0) -> Iterator[Server]:
    """The `aged` matches begin with so many moves `played`."""
    if not (shutil.which("node") and (npm := shutil.which("npm"))):
        raise SystemExit("Measuring boardgame.io needs Node.js and npm.")
    if not (HERE / "node_modules").exists():
        subprocess.run([npm, "ci", "--silent", "--ignore-scripts"], cwd=HERE, check=True)
    home, port = Path(mkdtemp(dir=folder)), _free_port()
    plan = {
        "sheets": [sheet | {"seat": script.seat_of(n)} for n, sheet in enumerate(script.sheets())],
        "aged": aged,
        "moves": [asdict(move) for move in islice(stand_in_moves(), played)],
    }
    (home / "plan.json").write_text(json.dumps(plan))
    command = ["node", str(HERE / "boardgame.js"), str(port), str(home / "plan.json")]
    yield from _running(command + [str(home / "games")] * flat_file, port, NODE_ENV="production")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _running(command: list[str], port: int, **settings: str) -> Iterator[Server]:
    process = subprocess.Popen(command, cwd=HERE.parent, env=os.environ | settings, stdout=subprocess.DEVNULL)
    try:
        while not _listening(port):
            if process.poll() is not None:
                raise RuntimeError(f"{' '.join(command)} did not start.")
            time.sleep(0.05)
        yield Server(port, psutil.Process(process.pid))
    finally:
        process.terminate()
        process.wait()


def _listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
