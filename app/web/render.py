"""Templates. A part is rendered once, however many pages show it."""

import re
from functools import cache
from hashlib import blake2b
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlencode

from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup, escape
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from app import bundle
from app.campaigns.page_tracker import PageUpdate
from app.campaigns.seat_session import SeatSession
from app.rules import limits
from app.views import words
from app.views.archive.calendar import Calendar
from app.views.caches import cached_by_value
from app.views.changes import unchanged_within
from app.views.line import LogLine
from app.views.part import Part
from app.views.rulesets import VIEWS
from app.web import assets
from app.web.address import base_url, config_of
from app.web.direction import isolated
from app.web.emphasis import emphasised
from app.web.owner import is_owner
from app.web.templating import Templates

templates = Templates(
    loader=FileSystemLoader(bundle.TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,  # all of them, in a plain dictionary
)


_WORTH_TRIMMING = 8_000  # characters in a push
_OPENING = re.compile(r'\s*<(\w+) id="[^"]*"')
_template = cache(templates.get_template)


@cached_by_value
def part(value: Part) -> Markup:
    """Its template sees the part's fields and nothing else: no request, seat or address."""
    return Markup(_template(value.template).render(vars(value)))


@cached_by_value
def log_line(line: LogLine) -> Markup:
    return Markup(_template("log/_line.html").render(line=line))


def fingerprint(value: Part) -> str:
    """Of its HTML. A page gives its socket those of the parts that it was loaded with."""
    return blake2b(part(value).encode(), digest_size=6).hexdigest()


def push(news: PageUpdate) -> str:
    parts = "".join(map(part, news.parts))
    for piece in unchanged_within(news.parts, news.shown) if len(parts) > _WORTH_TRIMMING else ():
        parts = parts.replace(whole := part(piece), _stand_in(whole))
    html: list[str] = [part(news.page.sync), parts]
    if news.lines is None:
        html.append(_template("log/_lines.html").render(page=news.page))
    elif news.lines:
        html += ['<ol id="lines" data-merge>', *map(log_line, news.lines), "</ol>"]
    return "".join(html)


def _stand_in(html: str) -> str:
    """An empty element with the same id, which tells the page to keep the one that it has."""
    opening = _OPENING.match(html)
    return f"{opening[0]} data-kept></{opening[1]}>" if opening else html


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
    context["is_owner"] = owner = is_owner(request)
    context["needs_passphrase"] = config_of(request).passphrase is not None and not owner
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


def _quoted(json: str) -> Markup:
    """As an attribute's value. In single quotes, JSON's many double ones need no escaping."""
    return Markup("'" + str(escape(json)).replace("&#34;", '"') + "'")


def _command(type: str, **fields: object) -> str:
    return as_json({"type": type, **fields})


templates.filters |= {
    "signed": words.signed,
    "figure": words.figure,
    "counted": words.counted,
    "listed": words.listed,
    "with_article": words.with_article,
    "initials": words.initials,
    "isolated": isolated,
    "emphasised": emphasised,
    "iso": Calendar().iso,
    "quoted": _quoted,
    "fingerprint": fingerprint,
}
templates.filters["json"] = as_json
templates.globals |= {"part": part, "log_line": log_line, "command": _command, "icons": assets.icon_symbols()}
templates.globals["picture_megabytes"] = limits.PICTURE_MEGABYTES
templates.globals["views"] = VIEWS  # for each ruleset's own words
templates.globals["ui"] = ui = SimpleNamespace()  # there first, since its macros call one another through it
# These are given the same few words again and again. The rest are quicker to render than to look up.
_REPEATED = {"icon", "term", "opens", "sends", "points", "die", "bar", "face", "option", "picture_field"}
for _name, _macro in vars(templates.get_template("_ui.html").module).items():
    if isinstance(_macro, Macro):
        setattr(ui, _name, cached_by_value(_macro.__call__) if _name in _REPEATED else _macro)
