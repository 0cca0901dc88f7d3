"""Refusals as replies: problem+json for the API, a sentence for a page's script, a page for a browser."""

from contextlib import suppress
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.campaigns import seat_requests
from app.campaigns.campaign_cache import Clash, Unavailable
from app.rules import refusal
from app.rules.engine.problems import explain
from app.web import render
from app.web.seats import held, library_of
from app.web.throttle import TooFast

STATUS: dict[type[Exception], int] = {
    refusal.NoSeat: 401,
    refusal.Forbidden: 403,
    refusal.Unknown: 404,
    refusal.AgainstRules: 409,
    refusal.TooLarge: 413,
    refusal.Invalid: 422,
    TooFast: 429,
    refusal.Busy: 503,
}
_AWAY = "The server cannot reach its database, or cannot write to it. Try again in a moment."
_SENTENCES = {404: "There is no such page.", 405: "That address does not take this kind of request."}


def status_of(error: refusal.Refusal) -> int:
    return next(status for kind, status in STATUS.items() if isinstance(error, kind))


def problem(request: Request, status: int, code: str, detail: str) -> Response:
    path = request.url.path.removeprefix(request.scope.get("root_path", ""))
    response: Response
    if path.startswith(("/api/", "/healthz")):
        body = {"title": HTTPStatus(status).phrase, "status": status, "code": code, "detail": detail}
        response = JSONResponse(body, status, media_type="application/problem+json")
    elif "hx-request" in request.headers:
        response = render.fragment(request, "_refusal.html", status, code=code, detail=detail)
    else:
        response = render.page(
            request, "join/no_seat.html" if status == 401 else "error.html", status, detail=detail
        )
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def with_retry_after(response: Response, error: refusal.Refusal | None) -> Response:
    if isinstance(error, TooFast):
        response.headers["Retry-After"] = str(error.seconds)
    return response


async def _waiting_page(request: Request) -> str | None:
    """For a browser that opens a campaign in which it has asked for a seat."""
    campaign = request.path_params.get("campaign")
    method = request.scope.get("method")  # a socket has none
    if campaign and method == "GET" and "text/html" in request.headers.get("accept", ""):
        with suppress(Unavailable, refusal.NoSeat):
            asked = await seat_requests.progress(library_of(request), campaign, held(request, campaign))
            if asked.code:
                return render.path(request, f"/c/{campaign}/waiting")
    return None


def install(app: FastAPI) -> None:
    @app.exception_handler(refusal.Refusal)
    async def refused(request: Request, error: refusal.Refusal) -> Response:
        if isinstance(error, refusal.NoSeat) and (waiting := await _waiting_page(request)):
            return render.redirect(waiting)
        return with_retry_after(problem(request, status_of(error), error.code, error.detail), error)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        errors = [{**one, "loc": one["loc"][1:]} for one in error.errors()]  # less "query" or "body"
        return problem(request, 422, "invalid", explain(errors))  # type: ignore[arg-type]

    @app.exception_handler(Unavailable)
    async def away(request: Request, error: Exception) -> Response:
        response = problem(request, 503, "database_away", _AWAY)
        response.headers["Retry-After"] = "2"
        return response

    @app.exception_handler(Clash)
    async def clashed(request: Request, error: Clash) -> Response:
        """Any write clashes once its campaign has been deleted, and trying again will not help."""
        campaign = request.path_params.get("campaign")
        with suppress(Unavailable):
            if campaign and not await library_of(request).exists(campaign):
                return await refused(request, refusal.NoSeat())
        return await away(request, error)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        status = error.status_code
        response = problem(
            request, status, HTTPStatus(status).name.lower(), _SENTENCES.get(status, error.detail)
        )
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(ClientDisconnect)
    async def gone(request: Request, error: ClientDisconnect) -> Response:
        return Response(status_code=400)
