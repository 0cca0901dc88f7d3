"""`concede serve --share`: what it changes in the settings, and what it tells the owner."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NoReturn

from pydantic import SecretStr

from app.cli import cloudflared
from app.cli.options import fail
from app.cli.terminal import qr_code, say
from app.cli.tunnel import Tunnel
from app.config import Config
from app.tunnel_address import TunnelAddress

_CONSONANTS, _VOWELS = "bdfghjkmnprstvz", "aeiou"
_MOVED = "The address is new. Send the invite again: players tap their names on it, and you let them in."


def require_possible(config: Config) -> None:
    if config.public_url or config.root_path:
        setting = "CONCEDE_PUBLIC_URL" if config.public_url else "CONCEDE_ROOT_PATH"
        fail(f"--share gives the server an address of its own, with no sub-path. Unset {setting}.")
    try:
        cloudflared.find()
    except cloudflared.TunnelFailed as failure:
        _give_up(failure)


def made_up_passphrase() -> str:
    """Such as `tofa-miku-resa`: 37 bits, against the few guesses that the rate limit allows."""
    syllables = [secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS) for _ in range(6)]
    return "-".join(map(str.__add__, syllables[::2], syllables[1::2]))


def made_public(config: Config, listening_on: str, passphrase: str | None) -> Config:
    """Only the tunnel is believed about who a visitor is, and it adds their address after any they claim."""
    return config.model_copy(
        update={
            "passphrase": SecretStr(passphrase) if passphrase else config.passphrase,
            "trusted_proxies": f"127.0.0.1,::1,{listening_on}",
        }
    )


@contextmanager
def opened(origin: str, address: TunnelAddress) -> Iterator[Tunnel]:
    with closing(Tunnel(origin, address)) as tunnel:
        try:
            tunnel.open()
        except cloudflared.TunnelFailed as failure:
            _give_up(failure, " If you have it, check that this computer is online.")
        yield tunnel


def announce(address: TunnelAddress, owners_path: str, passphrase: str | None, again: bool = False) -> None:
    """`passphrase` is the one that was made up, if any."""
    public = address.current or ""
    say(
        "",
        qr_code(public),
        f"Shared at {public}",
        "Invites carry this address. Send your players the one from your campaign's Invite button.",
        *([f"Passphrase, for anyone else who starts a campaign here: {passphrase}"] if passphrase else []),
        "",
        "Start with your own link. It needs no passphrase and opens every campaign, so keep it to yourself:",
        f"  on this computer  {address.local}{owners_path}",
        f"  from anywhere     {public}{owners_path}",
        *(["", _MOVED] if again else []),
    )


def _give_up(failure: cloudflared.TunnelFailed, also: str = "") -> NoReturn:
    fail(f"Cannot share: {failure}. Get the latest cloudflared {cloudflared.how_to_get()}.{also}")
