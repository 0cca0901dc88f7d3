"""Every route that the app lists, travelled with every id and `seq` that might fit it."""

import re
from itertools import product
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi.dependencies.utils import get_flat_params
from fastapi.params import Query
from fastapi.routing import iter_route_contexts

from app import bundle
from app.views.rulesets import VIEWS
from app.web import assets


class Road(NamedTuple):
    method: str  # or "WS"
    path: str
    query: dict[str, bool]  # each parameter, with whether it is required

    @property
    def in_path(self):
        return re.findall(r"{(\w+)}", self.path)


def roads(app):
    for route in iter_route_contexts(app.routes):
        dependant = getattr(route, "dependant", None)
        parameters = get_flat_params(dependant) if dependant else []
        query = {
            one.alias: one.field_info.is_required() for one in parameters if isinstance(one.field_info, Query)
        }
        for method in sorted((route.methods or {"WS"}) - {"HEAD"}):
            yield Road(method, route.path_format, query)


def dialogs(ruleset):
    """The names of the ruleset's own dialogs and previews, as its templates fetch them."""
    templates = "".join(path.read_text("utf-8") for path in (bundle.TEMPLATES / ruleset).iterdir())
    named = {way.id for way in (*VIEWS[ruleset].ways_to_play, *VIEWS[ruleset].between_scenes)}
    named |= {"orders"} if VIEWS[ruleset].orders else set()
    named |= {"odds", "stunts"} if ruleset == "fate" else set()  # one macro fetches both, by its argument
    return sorted(named.union(re.findall(r"(?:tools|previews)/(\w+)", templates)))


def signposts(campaign, by, words, ids=()):
    """What to try for a parameter, by its name. The one under None is for any name that is not here."""
    view = campaign.view()
    events = campaign.get("/events", limit=1000).json()["events"]
    characters = [one["id"] for one in view["characters"]]
    conflicts = [one["id"] for one in (view["conflict"], *view["prepared"]) if one]
    aspects = [one["id"] for on in (view["scene"], *view["characters"]) for one in on.get("aspects", ())[-1:]]
    wounds = [one["id"] for character in view["characters"] for one in character["consequences"][-1:]]
    of_one_thing = [*(f"aspect-{one}" for one in aspects), *(f"recovery-{one}" for one in wounds)]
    marking = ("conflict.started", "session.started", "concession.ended")
    landmarks = [event["seq"] for event in events if event["type"] in marking]
    seqs = [*landmarks, view["seq"]]
    return {
        "campaign": [campaign.id],
        "invite": [campaign.invite],
        "key": ["0" * 32],
        "link": [f"/join/{'0' * 32}"],
        "token": [campaign.tokens[by]],
        "seat": list(campaign.seats.values()),
        "ruleset": [view["ruleset"]],
        "version": [assets.VERSION],
        "name": [*dialogs(view["ruleset"]), *of_one_thing, "css/all.css"],
        "character": [*characters, *ids],
        "piece": ["scene", "interlude", "off-board", *(f"free-{one}" for one in (*characters, *ids))],
        "prepared": [*(one["id"] for one in view["prepared_scenes"]), *conflicts, *ids],
        "entry": [*(one["id"] for one in view["world"]), *ids],
        "template": [*(one["id"] for one in view["templates"]), "guards"],
        "countdown": [one["id"] for one in view["countdowns"]],
        "zone": [one["id"] for one in view["scene"]["zones"]],
        "kind": ["face"],
        "new": [True],
        "to": seqs,
        "picture": [one["portrait"] for one in view["characters"] if one["portrait"]],
        "small": [True],
        "code_page": ["cp1250"],
        "playing": [True],
        "at": [event["seq"] for event in events[1:]],
        "before": [view["seq"] + 1, view["seq"] // 2],
        "after": [0],
        "limit": [1000],
        "since": [0],
        "away": [True],
        "has": ["0"],
        "stream": [True],
        "seq": seqs,
        "q": words,
        "words": words,
        "finding": ["fair"],
        "until": [view["seq"] // 2],
        "session": landmarks[-1:],
        "chat": [False],
        "secrets": [True],
        "dry_run": [True],
        "owner": ["unclaimed", *campaign.seats.values()],
        None: [*seqs, 1, *conflicts, *characters, *ids],
    }


def addresses(road, signposts):
    """Each fitting path, bare and with each of its optional parameters in turn."""

    def options(name):
        return signposts.get(name, signposts[None])

    required = [name for name, needed in road.query.items() if needed]
    extras = [{}, *({name: one} for name in road.query if name not in required for one in options(name))]
    for place, values in enumerate(product(*map(options, road.in_path + required))):
        given = dict(zip(road.in_path + required, values, strict=True))
        for extra in extras if place == 0 or len(extras) < 10 or "previews" in road.path else [{}]:
            query = urlencode({name: given[name] for name in required} | extra)
            yield road.path.format(**given) + (f"?{query}" if query else "")


def listen(socket, seq):
    """All that a socket is sent, up to the push for this `seq`."""
    heard = [socket.receive_text()]
    while not re.search(rf"seq\W+{seq}\b", heard[-1]):
        heard.append(socket.receive_text())
    return "".join(heard)


def travel(campaign, by, signposts, methods=("GET", "WS")):
    """Yields each road with an address on it, the status, and all that came back."""
    client, headers, seq = campaign.client, campaign.headers(by), campaign.view()["seq"]
    for road in roads(client.app):
        for address in addresses(road, signposts) if road.method in methods else ():
            if road.method == "WS":
                with client.websocket_connect(address, headers=dict(headers)) as socket:
                    yield road, address, 101, listen(socket, seq)
            else:
                yield road, address, *_request(campaign, by, road.method, address)


def deliver(campaign, by, signposts, parcels):
    """As `travel`, on the roads that change something. One that `parcels` lacks is a KeyError."""
    for road in roads(campaign.client.app):
        if road.method not in ("GET", "WS"):
            for address, parcel in product(addresses(road, signposts), parcels[road.path]):
                yield road, address, *_request(campaign, by, road.method, address, **parcel)


def _request(campaign, by, method, address, **body):
    client = campaign.client
    reply = client.request(method, address, headers=campaign.headers(by), follow_redirects=False, **body)
    client.cookies.clear()
    return reply.status_code, f"{sorted(reply.headers.items())}\n{reply.text}"
