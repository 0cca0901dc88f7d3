"""`concede serve` as a real process."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent
CONCEDE = [sys.executable, "-m", "app"]
_SEEDED = [sys.executable, "-m", "tests.seeded_server"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=60):
    """Wait for something that must come. The limit only stops a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


class Server:
    """Keyword arguments are settings: `rate_limits="on"` is CONCEDE_RATE_LIMITS=on.

    With a `seed`, the same commands get the same dice on every run.
    """

    def __init__(self, database_url, *arguments, seed=None, **settings):
        self._program = CONCEDE if seed is None else [*_SEEDED, str(seed)]
        self.database_url = database_url
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._arguments = arguments
        self._settings = {
            f"CONCEDE_{name.upper()}": value for name, value in {"rate_limits": "off", **settings}.items()
        }
        self._output = Path(tempfile.mkdtemp(prefix="concede-server-")) / "output"
        self.start()

    def start(self):
        """Again on the same port, after `kill` or `stop`."""
        command = [
            *self._program,
            "serve",
            "--port",
            str(self.port),
            "--database-url",
            self.database_url,
            *self._arguments,
        ]
        with self._output.open("a") as output:
            self.process = subprocess.Popen(
                command, cwd=ROOT, env=os.environ | self._settings, stdout=output, stderr=output
            )
        try:
            eventually(self._answers, seconds=120)
        except BaseException:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    @property
    def output(self):
        return self._output.read_text()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.output, self.output

    def _answers(self):
        assert self.process.poll() is None, self.output
        try:
            return httpx.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False
