"""Requests made up from our own OpenAPI document never get a 500. FUZZ=20 makes the run 20 times as long."""

import os
from collections import Counter
from random import Random

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from app.campaigns.forecasts.forecaster import SECONDS
from app.rules.rulesets import RULESETS
from tests.api import NAMING_FIELDS
from tests.bots import Bots, OverHttp

LENGTH = int(os.environ.get("FUZZ", "1"))
COMMANDS = "/api/campaigns/{campaign}/commands"
PATIENCE = SECONDS + 60  # a forecast gives way to all else on a busy machine, until the server gives it up


@pytest.fixture(scope="module")
def schema(server):
    return schemathesis.openapi.from_url(f"{server.url}/openapi.json", timeout=PATIENCE)


def fuzz(operation, table, examples, attempt):
    """With the ids of a real campaign in the path, or nothing would get past the door."""
    ids = {"campaign": table.id, "invite": table.invite, "seat": table.seats["Watcher"]}
    known = {name: value for name, value in ids.items() if f"{{{name}}}" in operation.path}
    takes_input = operation.body or operation.query
    modes = list(GenerationMode) if takes_input else [GenerationMode.POSITIVE]

    @seed(LENGTH)
    @settings(
        max_examples=examples * LENGTH,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(operation.as_strategy(mode, path_parameters=known) for mode in modes))
    def run(case):
        attempt(case)

    run()


def answer(case, table):
    reply = case.call(headers=table.headers(), timeout=PATIENCE)
    assert reply.status_code < 500, case.as_curl_command()
    if reply.status_code >= 400 and b"Invalid HTTP request" not in reply.content:
        assert reply.json()["code"] and reply.json()["detail"]
    return reply.status_code


def test_every_route(schema, http):
    table, statuses = Bots(OverHttp(http)).play_out(20), Counter()
    operations = [found.ok() for found in schema.get_all_operations()]

    for operation in sorted(operations, key=lambda operation: operation.method == "delete"):
        if operation.path != COMMANDS:
            fuzz(operation, table, 12, lambda case: statuses.update([answer(case, table)]))

    assert statuses.keys() >= {200, 201, 204, 422}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_commands_in_mid_play(schema, http, ruleset):
    bots, statuses, chance = Bots(OverHttp(http, ruleset)), Counter(), Random(LENGTH)
    table = bots.table

    def attempt(case):
        if isinstance(case.body, dict):
            cast = [one["id"] for one in table.view()["characters"]]
            for field in sorted(NAMING_FIELDS & case.body.keys()):
                if isinstance(case.body[field], str):
                    case.body[field] = chance.choice(cast)
            if isinstance(case.body.get("step"), int):
                del case.body["step"]
        statuses[status := answer(case, table)] += 1
        if status == 200:
            assert {table.page(by=name).status_code for name in bots.names[:2]} == {200}

    fuzz(schema[COMMANDS]["POST"], table, 150, attempt)

    assert statuses.keys() >= {200, 409, 422}
