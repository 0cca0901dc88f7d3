"""One run of `cloudflared`, which holds one quick tunnel."""

import os
import re
import shutil
import signal
import subprocess
import sys
import weakref
from collections.abc import Iterator
from contextlib import suppress
from threading import Lock, Timer

from app.logs import without_secrets

ADDRESS_SECONDS = 30  # its own request for an address gives up after 15
_ENDING_SECONDS = 2
_LONGEST_LINE = 4096
_LONGEST_REASON = 200

# Its errors name https://api.trycloudflare.com, where it asks for the address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]{1,63}\.trycloudflare\.com(?![\w.-])")
_LINE_START = re.compile(r"^\S+ (?:DBG|INF|WRN|ERR|FTL) ")
_CONNECTED = "Registered tunnel connection"
_FORGOTTEN = 'error="Unauthorized: Tunnel not found"'
# Of its settings in the environment, the others could hide the address or ask for a named tunnel.
_NETWORK_SETTINGS = ("TUNNEL_TRANSPORT_PROTOCOL", "TUNNEL_EDGE_IP_VERSION")
# Its input ends when this process does, even if that is killed. A tunnel that was left behind would make
# public whatever next listens on the port.
_WATCHDOG = 'read -r _; kill -s TERM -- "-$0"'
_SHELL = "/bin/sh"
_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"


class TunnelFailed(Exception):
    """Its text is a clause that says why."""


def find() -> str:
    program = shutil.which("cloudflared")
    if program is None:
        raise TunnelFailed("cloudflared is not on the PATH")
    return program


def how_to_get(platform: str = sys.platform) -> str:
    if platform == "darwin":
        return "with `brew install cloudflared`"
    if platform == "win32":
        return "with `winget install --id Cloudflare.cloudflared`"
    if shutil.which("pacman"):
        return "with `sudo pacman -S cloudflared`"
    if shutil.which("dpkg"):
        return f"as a .deb from {_DOWNLOADS}, for `sudo dpkg -i`"
    if shutil.which("rpm"):
        return f"as an .rpm from {_DOWNLOADS}, for `sudo rpm -U`"
    return f"from {_DOWNLOADS}"


class Cloudflared:
    def __init__(self, origin: str) -> None:
        """Starts it, to forward to `origin`."""
        # An empty configuration, because the rules of a config.yml would answer in the server's place.
        options = ["--config", os.devnull, "--no-autoupdate", "--url", origin]
        try:
            self._process = subprocess.Popen(
                [find(), "tunnel", *options],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                env=_environment(),
                start_new_session=True,  # so that Ctrl-C reaches the server alone
            )
        except OSError as error:
            raise TunnelFailed(f"cloudflared cannot be run ({error.strerror})") from None
        try:
            self._watchdog = _watch_over(self._process)
        except OSError as error:
            with self._process:
                self._process.kill()
            raise TunnelFailed(f"{_SHELL} cannot be run ({error.strerror})") from None
        self._ending = Lock()
        assert self._process.stdout
        self._output = self._process.stdout
        weakref.finalize(self, self._output.close).atexit = False  # `end` cannot: a thread may be reading

    def address(self) -> str:
        """Waits for it."""
        said, timer = "", Timer(ADDRESS_SECONDS, self.end)
        timer.daemon = True
        timer.start()
        try:
            for line in self._lines():
                if found := _ADDRESS.search(line):
                    return found[0]
                said = line if line.strip() and os.devnull not in line else said
        finally:
            timer.cancel()
        raise TunnelFailed(f"cloudflared gave no address{_quoted(said)}")

    def wait(self) -> None:
        """Until the tunnel is no more. All output is read, since a full pipe would stop the program."""
        connected = False
        for line in self._lines():
            connected = connected or _CONNECTED in line
            if connected and _FORGOTTEN in line:  # as after a laptop's sleep; it would try again for ever
                return

    def end(self) -> None:
        """From any thread, any number of times."""
        with self._ending:
            if self._watchdog:
                self._watchdog.communicate()
                self._watchdog = None
            elif sys.platform == "win32":
                self._process.terminate()
            try:
                self._process.wait(_ENDING_SECONDS)
            except subprocess.TimeoutExpired:  # it gives open requests half a minute
                if sys.platform != "win32":
                    with suppress(OSError):
                        os.killpg(self._process.pid, signal.SIGKILL)
                self._process.wait()

    def _lines(self) -> Iterator[str]:
        while line := self._output.readline(_LONGEST_LINE):
            yield line.decode(errors="replace")


def _watch_over(process: subprocess.Popen[bytes]) -> subprocess.Popen[bytes] | None:
    if sys.platform == "win32":
        return None
    return subprocess.Popen(
        [_SHELL, "-c", _WATCHDOG, str(process.pid)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def _environment() -> dict[str, str]:
    return {
        name: value
        for name, value in os.environ.items()
        if name in _NETWORK_SETTINGS or not name.startswith(("TUNNEL_", "CONCEDE_"))
    }


def _quoted(line: str) -> str:
    words = "".join(filter(str.isprintable, without_secrets(_LINE_START.sub("", line)))).strip()
    return f" ({words[:_LONGEST_REASON]})" if words else ""
