"""Where a browser sees this server, when a proxy or a tunnel may stand between them.

The forwarded headers are believed from anyone: another site's page cannot set them, and they change
nothing but the sender's own reply.
"""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from app.config import Config

_HOST = re.compile(r"[\w.:\[\]-]{1,260}", re.ASCII)


def config_of(request: HTTPConnection) -> Config:
    config: Config = request.app.state.config
    return config


def base_url(request: HTTPConnection) -> str:
    """What the links that we hand out begin with."""
    scheme = "https" if is_https(request) else "http"
    return config_of(request).public_url or f"{scheme}://{_host(request)}{request.scope.get('root_path', '')}"


def is_https(request: HTTPConnection) -> bool:
    if "https" in (request.url.scheme, _first(request, "x-forwarded-proto")):
        return True
    # A tunnel may say nothing. Then the public address decides, unless the page is plainly on another.
    page = request.headers.get("origin") or request.headers.get("referer", "")
    return (config_of(request).public_url or "").startswith("https:") and not page.startswith("http:")


def is_own(request: HTTPConnection, origin: str) -> bool:
    if origin.partition("://")[2] in (request.headers.get("host"), _host(request)):
        return True
    public = urlsplit(config_of(request).public_url or "")
    return origin == f"{public.scheme}://{public.netloc}"


def _host(request: HTTPConnection) -> str:
    forwarded = _first(request, "x-forwarded-host")
    with suppress(ValueError):  # brackets that hold no IPv6 address
        if _HOST.fullmatch(forwarded):
            return urlsplit(f"//{forwarded}").netloc
    return request.url.netloc


def _first(request: HTTPConnection, header: str) -> str:
    return request.headers.get(header, "").partition(",")[0].strip()
