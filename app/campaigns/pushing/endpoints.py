"""Where a push may be posted. A subscription's endpoint is an address that a stranger chose."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

# It is matched as written, so there is no room for two parsers to read it differently.
_ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9.-]+(?::[0-9]{1,5})?)/[\w.~:/?@!$&'()*+,;=%-]*", re.ASCII)
_OF_BROWSERS = re.compile(
    r"https://(?:"
    r"fcm\.googleapis\.com/"  # Chrome, and most browsers that are built on it
    r"|jmt[0-9]{1,3}\.google\.com/fcm/send/"  # Chromium, and Chrome's betas
    r"|updates\.push\.services\.mozilla\.com/"  # Firefox
    r"|(?:[a-z0-9-]+\.)+push\.apple\.com/"  # Safari
    r"|(?:[a-z0-9-]+\.)+notify\.windows\.com/"  # Edge
    r")"
)
_PRIVATE_ENDINGS = {"localhost", "local", "internal", "lan", "home", "arpa", "test", "invalid", "example"}
_NO_CONTACT = "https://example.com"


def is_allowed(endpoint: str, extra_services: Collection[str] = ()) -> bool:
    """Whether it is at a browser's push service, or at one of the origins that the host has added."""
    found = _ENDPOINT.fullmatch(endpoint)
    return found is not None and (found["origin"] in extra_services or bool(_OF_BROWSERS.match(endpoint)))


def origin(endpoint: str) -> str:
    address = urlsplit(endpoint)
    return f"{address.scheme}://{address.netloc}"


def contact(site: str) -> str:
    """Who a push says that it is from: VAPID's `sub`. Apple refuses one that is not on the internet."""
    host = urlsplit(site).hostname or ""
    is_name = re.fullmatch(r"(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]*", host)
    return f"https://{host}" if is_name and host.rpartition(".")[2] not in _PRIVATE_ENDINGS else _NO_CONTACT
