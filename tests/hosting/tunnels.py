"""A shared server, with the stand-in as the only `cloudflared` on its PATH."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import psutil

from tests.hosting.forked import Forked
from tests.hosting.nginx import SELF_SIGNED
from tests.servers import eventually, free_port


class StandIn:
    def __init__(self, folder, port=None):
        self.folder, self.port = folder, port or free_port()
        folder.mkdir()
        subprocess.run(["openssl", *SELF_SIGNED.split()], cwd=folder, check=True, capture_output=True)
        (folder / "port").write_text(str(self.port))
        (folder / "runs").touch()
        self.behave("well")
        command = shlex.join(
            [sys.executable, "-I", str(Path(__file__).with_name("cloudflared.py")), str(folder)]
        )
        (folder / "cloudflared").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / "cloudflared").chmod(0o755)

    def behave(self, mode):
        """From its next run on."""
        (self.folder / "mode").write_text(mode)

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]

    @property
    def address(self):
        return f"https://{self.runs[-1]['host']}"

    def is_running(self):
        try:
            return psutil.Process(self.runs[-1]["pid"]).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def signal(self, number=signal.SIGKILL):
        os.kill(self.runs[-1]["pid"], number)

    def visitor(self, address="203.0.113.1"):
        """A client that comes through the tunnel as it now is."""
        headers = {"Host": self.runs[-1]["host"], "Stand-In-Visitor": address}
        edge = f"https://127.0.0.1:{self.port}"
        return httpx.Client(base_url=edge, headers=headers, verify=False, timeout=60)


class Shared(Forked):
    def __init__(self, stand_in, database_url, *arguments, **settings):
        self._path = str(stand_in.folder)
        super().__init__(database_url, "--share", *arguments, **settings)

    def start(self):
        self._settings["PATH"] = self._path
        super().start()

    def printed(self, label):
        """The last word of each line that has this label."""
        return re.findall(rf"{label}.* (\S+)$", self.output, re.MULTILINE)

    def next_address(self, cause):
        """Does what ends the tunnel, and waits for the one after it."""
        before = len(self.printed("from anywhere"))
        cause()
        eventually(lambda: len(self.printed("from anywhere")) > before)
        return self.printed("Shared at")[-1]

    @property
    def founding(self):
        return {"Concede-Passphrase": self.printed("Passphrase")[-1]}
