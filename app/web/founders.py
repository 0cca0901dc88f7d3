"""Who may make a campaign here, whether new, an example or imported."""

from hmac import compare_digest
from typing import Any
from unicodedata import normalize

from fastapi import Request

from app.rules.refusal import Forbidden
from app.web.address import config_of
from app.web.owner import acts_as_owner
from app.web.throttle import FOUNDING, count_caller

PASSPHRASE_HEADER: dict[str, Any] = {
    "parameters": [
        {
            "name": "Concede-Passphrase",
            "in": "header",
            "description": "Needed only on a server that has one for making campaigns.",
            "schema": {"type": "string"},
        }
    ]
}


def admit_founder(request: Request, typed: str | None = None) -> None:
    """A wrong guess at the passphrase counts against the limit too."""
    count_caller(request, FOUNDING)
    require_passphrase(request, typed)


def require_passphrase(request: Request, typed: str | None) -> None:
    """It was `typed` into a page, or is in the header. The owner needs none."""
    passphrase = config_of(request).passphrase
    if passphrase is None or acts_as_owner(request):
        return
    header = request.headers.get("concede-passphrase", "").encode("latin-1").decode(errors="replace")
    if not compare_digest(_plain(typed or header), _plain(passphrase.get_secret_value())):
        if typed or header:
            raise Forbidden("passphrase", "That is not this server's passphrase. Ask whoever runs it.")
        how = "Ask whoever runs it." if typed is not None else "Send it in the Concede-Passphrase header."
        raise Forbidden("passphrase", f"Making a campaign on this server needs its passphrase. {how}")


def _plain(passphrase: str) -> bytes:
    return normalize("NFC", passphrase.strip()).encode(errors="replace")
