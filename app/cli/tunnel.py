"""Keeping a tunnel open for as long as the server runs."""

import time
from collections.abc import Callable
from threading import Event, Lock, Thread

from app.cli.cloudflared import Cloudflared, TunnelFailed
from app.cli.terminal import say
from app.tunnel_address import TunnelAddress

_FIRST_PAUSE_SECONDS = 1  # before it is started again, doubled each time that it does not last
_LONGEST_PAUSE_SECONDS = 60


class Tunnel:
    def __init__(self, origin: str, address: TunnelAddress) -> None:
        self._origin, self._address = origin, address
        self._program: Cloudflared | None = None
        self._closed, self._starting = Event(), Lock()

    def open(self) -> None:
        """Returns once it has an address, or raises `TunnelFailed`."""
        with self._starting:
            if self._closed.is_set():
                raise TunnelFailed("the server is stopping")
            self._program = program = Cloudflared(self._origin)
        try:
            self._address.current = program.address()
        except TunnelFailed:
            program.end()
            raise

    def keep_open(self, reopened: Callable[[], None]) -> None:
        Thread(target=self._keep_open, args=[reopened], daemon=True).start()

    def close(self) -> None:
        with self._starting:
            self._closed.set()
        if self._program:
            self._program.end()

    def _keep_open(self, reopened: Callable[[], None]) -> None:
        pause, trouble = _FIRST_PAUSE_SECONDS, ""
        while self._program:
            if self._address.current:
                began = time.monotonic()
                self._program.wait()
                self._address.current = None
                self._program.end()
                trouble = "The tunnel has closed, and its address no longer works."
                if time.monotonic() - began > _LONGEST_PAUSE_SECONDS:
                    pause = _FIRST_PAUSE_SECONDS
            if not self._closed.is_set():
                say(f"{trouble} Opening another in {pause} s.")
            if self._closed.wait(pause):
                return
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
            try:
                self.open()
            except TunnelFailed as failure:
                trouble = f"No tunnel yet: {failure}."
            else:
                reopened()
