"""Whoever started this server, known by the key that it printed and never by where a request comes from."""

from hmac import compare_digest

from fastapi import Response
from starlette.requests import HTTPConnection

from app.web.address import is_https
from app.web.security import require_own_origin

_COOKIE = "concede_owner"  # those with a hyphen are campaigns


def is_owners_key(request: HTTPConnection, key: str) -> bool:
    own: str | None = request.app.state.owner_key
    return own is not None and compare_digest(key.encode(errors="replace"), own.encode())


def is_owner(request: HTTPConnection) -> bool:
    return is_owners_key(request, request.cookies.get(_COOKIE, ""))


def acts_as_owner(request: HTTPConnection) -> bool:
    """For a request that changes something, which another site's page must not make with the cookie."""
    if owner := is_owner(request):
        require_own_origin(request)
    return owner


def remember_owner(request: HTTPConnection, response: Response, key: str) -> None:
    """Until the browser closes. The key itself ends with the server."""
    path = request.scope.get("root_path") or "/"
    response.set_cookie(_COOKIE, key, path=path, httponly=True, samesite="lax", secure=is_https(request))
