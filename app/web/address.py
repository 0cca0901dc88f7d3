"""Where a browser sees this server, when a proxy or a tunnel may stand between them.

The forwarded headers are believed from anyone: another site's page cannot set them, and they change
nothing but the sender's own reply.
"""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from app.config import Config
from app.tunnel_address import TunnelAddress

_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)


def config_of(request: HTTPConnection) -> Config:
    config: Config = request.app.state.config
    return config


def tunnel_of(request: HTTPConnection) -> TunnelAddress | None:
    """None unless the server is shared."""
    tunnel: TunnelAddress | None = request.app.state.tunnel
    return tunnel


def base_url(request: HTTPConnection) -> str:
    """What the links that we hand out begin with."""
    return _public_url(request) or seen_url(request)


def seen_url(request: HTTPConnection) -> str:
    """Where this browser sees the server. For the owner of a shared one, that may not be the tunnel."""
    scheme = "https" if is_https(request) else "http"
    return config_of(request).public_url or f"{scheme}://{_host(request)}{request.scope.get('root_path', '')}"


def lasting_url(request: HTTPConnection) -> str:
    """What a link that is stored begins with. A tunnel's address would be dead by the next run."""
    tunnel = tunnel_of(request)
    return tunnel.local if tunnel else base_url(request)


def is_https(request: HTTPConnection) -> bool:
    if "https" in (request.url.scheme, _first(request, "x-forwarded-proto")):
        return True
    # A tunnel may say nothing. Then the public address decides, unless the page is plainly on another.
    page = request.headers.get("origin") or request.headers.get("referer", "")
    return (config_of(request).public_url or "").startswith("https:") and not page.startswith("http:")


def is_own(request: HTTPConnection, origin: str) -> bool:
    if origin.partition("://")[2] in (request.headers.get("host"), _host(request)):
        return True
    public = urlsplit(_public_url(request) or "")
    return origin == f"{public.scheme}://{public.netloc}"


def _public_url(request: HTTPConnection) -> str | None:
    tunnel = tunnel_of(request)
    return tunnel.current if tunnel else config_of(request).public_url


def _host(request: HTTPConnection) -> str:
    forwarded = _first(request, "x-forwarded-host")
    with suppress(ValueError):  # brackets that hold no IPv6 address
        if _HOST.fullmatch(forwarded):
            return urlsplit(f"//{forwarded}").netloc
    return request.url.netloc


def _first(request: HTTPConnection, header: str) -> str:
    return request.headers.get(header, "").partition(",")[0].strip()
