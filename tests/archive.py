"""Moments of play for the archive to tell of, and reading its pages."""

import re
from html.parser import HTMLParser

from tests.api import blockade

_VOID = {"br", "input", "meta", "link", "img", "hr"}


class Element:
    def __init__(self, tag="", attributes=()):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    def matches(self, selector):
        """A tag, a .class or an #id."""
        if selector[0] == "#":
            return self.attributes.get("id") == selector[1:]
        if selector[0] == ".":
            return selector[1:] in (self.attributes.get("class") or "").split()
        return self.tag == selector

    def all(self, selectors):
        first, _, rest = selectors.partition(" ")
        found = []
        for child in self.children:
            if isinstance(child, Element):
                if child.matches(first):
                    found += child.all(rest) if rest else [child]
                else:
                    found += child.all(selectors)
        return found

    def raw(self, skip):
        shown = (child for child in self.children if isinstance(child, str) or not skip(child))
        return "".join(child if isinstance(child, str) else child.raw(skip) for child in shown)

    def text(self, skip=lambda element: False):
        return " ".join(self.raw(skip).split())

    def texts(self, selectors):
        return [found.text() for found in self.all(selectors)]

    def table(self):
        return [[cell.text() for cell in row.children if isinstance(cell, Element)] for row in self.all("tr")]


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element()]

    def handle_starttag(self, tag, attributes):
        self.open[-1].children.append(element := Element(tag, attributes))
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self.open.pop()

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parsed(html):
    parser = _Parser()
    parser.feed(html)
    return parser.open[0]


def read(campaign, path="", by="GM", **query):
    return parsed(campaign.page(f"/archive{path}", by, **query).raise_for_status().text)


def follow(campaign, page, label, by="GM"):
    (link,) = (one for one in page.all("a") if one.text() == label)
    return parsed(campaign.client.get(link.attributes["href"], headers=campaign.headers(by)).text)


def seqs(campaign, type):
    return [
        event["seq"]
        for event in campaign.get("/events").json()["events"]
        if re.fullmatch(type, event["type"])
    ]


def start(table, objective):
    sides = {"Pilgrims": ["Donna", "Frank", "El"], "Followers": ["Follower 1", "Follower 2", "Follower 3"]}
    parties = [{"name": name, "characters": table.ids(members)} for name, members in sides.items()]
    table.do("conflict.start", objective=objective, initiator="Donna", parties=parties)


def offer(table, terms, by="El"):
    table.do("concession.offer", by, character=by, to="Follower 1", terms=terms)


def put_to_the_vote(table, terms, by="El"):
    offer(table, terms, by)
    table.do("concession.reject", character="Follower 1")


def rule(table, terms, verdict, by="El"):
    """A rejected offer, on which only Donna votes."""
    put_to_the_vote(table, terms, by)
    table.do("vote.cast", "Donna", verdict=verdict)
    table.do("vote.close")
    table.do("concession.narrate", by, character=by)


def the_blockade_is_forced(client):
    """Donna's 11 beats Follower 1's 2, which takes them out. El concedes, and the GM calls it."""
    table = blockade(client, real_dice=True)
    table.do("roll.declare", "Donna", character="Donna", stakes="Force past", contested=True, violent=True)
    table.do("roll.oppose", character="Follower 1", stakes="Hold the road")
    table.do("roll.ready", "Donna", character="Donna", dice=[6, 5])
    table.do("roll.ready", character="Follower 1", dice=[1, 1])
    table.do("concession.offer", "El", character="El", to="Follower 2", terms="I turn back.")
    table.do("concession.modify", character="Follower 2", terms="Without the mule.")
    table.do("modification.accept", "El", character="El")
    table.do("concession.narrate", "El", character="El", text="El limps away.")
    table.do("conflict.end", winner="Pilgrims")
    return table
