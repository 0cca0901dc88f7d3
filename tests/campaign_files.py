"""Campaign files for tests: exporting, importing, forging, and all that a campaign shows its seats."""

import json

from app.campaigns.files import format
from app.campaigns.files.exporting import Writer
from tests.api import Campaign
from tests.bots import Bots, InMemory, OverHttp


def upload(client, data):
    return client.post("/api/campaigns/import", files={"file": ("campaign.json", data)})


def exported(campaign):
    return campaign.get("/export").raise_for_status().content


def imported(client, data):
    """The new campaign, with its seats by name."""
    reply = upload(client, data)
    assert reply.status_code == 201, reply.text
    found = reply.json()
    campaign = seated(client, found["campaign"], {seat["name"]: seat["token"] for seat in found["seats"]})
    campaign.invite, campaign.warnings = found["invite"], found["warnings"]
    return campaign


def seated(client, campaign_id, tokens):
    """A campaign that exists already."""
    campaign = object.__new__(Campaign)
    campaign.client, campaign.id, campaign.tokens = client, campaign_id, tokens
    view = campaign.view()
    campaign.seats = {seat["name"]: seat["id"] for seat in view["seats"]}
    campaign.characters = {one["name"]: one["id"] for one in view["characters"]}
    return campaign


def all_that_is_seen(campaign):
    return {
        name: {"view": campaign.view(name)}
        | {path: _every_page(campaign, name, path) for path in ("events", "ledger", "rulings")}
        for name in campaign.tokens
    }


def _every_page(campaign, name, path):
    rows = []
    while True:
        reply = campaign.get(f"/{path}", name, after=rows[-1]["seq"] if rows else 0, limit=1000)
        page = reply.raise_for_status().json()["transfers" if path == "ledger" else path]
        if not page:
            return rows
        rows += page


def between_secrets(bots):
    """Plays on until no ballot is open and no real dice wait, since a file leaves those out."""
    while (view := bots.table.view())["concession"] or view["roll"]:
        bots.play_out(1)
    return bots.table


def bot_game(client, ruleset, seed, commands, **settings):
    bots = Bots(OverHttp(client, ruleset, **settings), seed)
    bots.play_out(commands)
    return between_secrets(bots)


def bot_file(ruleset, seed, commands, **settings):
    """Played in memory, so a seed always gives the same file."""
    table = Bots(InMemory(ruleset, seed, **settings), seed).play_out(commands)
    return written(ruleset, [passage.entry for passage in table.passages])


def written(ruleset, entries):
    writer = Writer(ruleset)
    return writer.opening() + writer.commands(entries) + writer.closing()


def forged(file):
    """An edited file, with its checks worked out again."""
    check = format.first_check(file["ruleset"])
    for command in file["commands"]:
        command.pop("check", None)
        check = command["check"] = format.next_check(check, command)
    return json.dumps(file | {"check": check}).encode()


def events_in(file, type):
    return [event for command in file["commands"] for event in command["events"] if event["type"] == type]
