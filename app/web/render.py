"""Templates. A part is rendered once, however many pages show it."""

from collections.abc import MutableMapping
from functools import cache
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlencode

from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from app import bundle
from app.campaigns.page_tracker import PageUpdate
from app.campaigns.seat_session import SeatSession
from app.views import words
from app.views.caches import cached_by_value
from app.views.line import LogLine
from app.views.part import Part
from app.views.rulesets import VIEWS
from app.web import assets
from app.web.address import base_url, config_of
from app.web.direction import isolated


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own ChainMap takes longer to copy, for each render, than a small part takes to render."""
        return {**self.globals, **(d or {})}


templates = _Templates(
    loader=FileSystemLoader(bundle.TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


_template = cache(templates.get_template)


@cached_by_value
def part(value: Part) -> Markup:
    """Its template sees the part's fields and nothing else: no request, seat or address."""
    return Markup(_template(value.template).render(vars(value)))


@cached_by_value
def log_line(line: LogLine) -> Markup:
    return Markup(_template("log/_line.html").render(line=line))


def push(news: PageUpdate) -> str:
    html: list[str] = [part(news.page.sync), *map(part, news.parts)]
    if news.lines is None:
        html.append(_template("log/_lines.html").render(page=news.page))
    elif news.lines:
        html += ['<ol id="lines" data-merge>', *map(log_line, news.lines), "</ol>"]
    return "".join(html)


def path(request: HTTPConnection, to: str, **query: object) -> str:
    """An address of ours, under the sub-path that a proxy may have put us at."""
    given = urlencode({name: value for name, value in query.items() if value is not None})
    return f"{request.scope.get('root_path', '')}{to}{'?' if given else ''}{given}"


def campaign_path(request: HTTPConnection, visit: SeatSession, to: str = "", **query: object) -> str:
    """Keeps `?seat=`, for a browser that holds several."""
    return path(request, f"/c/{visit.campaign}{to}", **{"seat": picked_seat(request, visit), **query})


def picked_seat(request: HTTPConnection, visit: SeatSession) -> str | None:
    """The address's `?seat=`, unless it came with someone else's link."""
    seat = request.query_params.get("seat")
    return seat if seat and seat == visit.seat.id else None


def link(request: HTTPConnection, to: str) -> str:
    """A whole address, to hand to someone else."""
    return base_url(request) + to


def page(request: HTTPConnection, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    """Templates get `url` and `static`, and with a `visit`, `here` for addresses inside its campaign."""
    context["url"] = lambda to, **query: path(request, to, **query)
    context["static"] = lambda name: path(request, f"/static/{assets.VERSION}/{name}")
    context["needs_passphrase"] = config_of(request).passphrase is not None
    if visit := context.get("visit"):
        context["here"] = lambda to="", **query: campaign_path(request, visit, to, **query)
    return HTMLResponse(templates.get_template(template).render(context), status)


fragment = page  # the same, for a partial that is fetched by itself


def shown(value: Part) -> HTMLResponse:
    return HTMLResponse(part(value))


def redirect(to: str) -> RedirectResponse:
    return RedirectResponse(to, 303)


def as_json(value: object) -> str:
    return to_json(value).decode()


def _command(type: str, **fields: object) -> str:
    return as_json({"type": type, **fields})


templates.filters |= {
    "signed": words.signed,
    "figure": words.figure,
    "counted": words.counted,
    "listed": words.listed,
    "with_article": words.with_article,
    "isolated": isolated,
}
templates.filters["json"] = as_json
templates.globals |= {"part": part, "log_line": log_line, "command": _command, "icons": assets.icon_symbols()}
templates.globals["views"] = VIEWS  # for each ruleset's own words
templates.globals["ui"] = ui = SimpleNamespace()  # there first, since its macros call one another through it
vars(ui).update(vars(templates.get_template("_ui.html").module))
