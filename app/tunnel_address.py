"""Where a shared server is reached just now. Its tunnel gets a new address each time that it starts."""

from ctypes import c_char
from multiprocessing.sharedctypes import RawArray


def is_tunnel_address(site: str) -> bool:
    """Whether it is the address of a tunnel, this one or one that has closed."""
    return site.endswith(".trycloudflare.com")


class TunnelAddress:
    """It is in shared memory, so every worker sees a change at once and no later run can find it."""

    def __init__(self, local: str) -> None:
        self.local = local  # the server's own address, which outlasts every tunnel
        self._memory = RawArray(c_char, 256)

    @property
    def current(self) -> str | None:
        """None while the tunnel is down."""
        return bytes(self._memory.value).decode() or None

    @current.setter
    def current(self, address: str | None) -> None:
        self._memory.value = (address or "").encode()
