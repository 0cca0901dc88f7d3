from collections import Counter
from random import Random

import pytest

from app.views.rulesets import VIEWS
from tests.campaign_files import bot_file, exported, seated, upload
from tests.forgery import forgery, garbled

PAGES = (
    "",
    "/settings",
    "/setup",
    "/people",
    "/archive",
    "/archive/chronicle",
    "/archive/ledger",
    "/archive/dice",
)


@pytest.mark.parametrize("ruleset", VIEWS)
def test_a_forged_file_is_refused_or_else_works(client, ruleset):
    clean, chance, statuses = bot_file(ruleset, seed=4, commands=45), Random(1), Counter()
    for _ in range(30):
        reply = upload(client, forgery(clean, chance))
        statuses[reply.status_code] += 1
        if reply.status_code == 201:
            found = reply.json()
            game = seated(client, found["campaign"], {"GM": found["token"]})
            assert {game.page(path).status_code for path in PAGES} == {200}
            assert {game.send(type).status_code for type in ("undo", "session.start", "conflict.end")} <= {
                200,
                409,
            }
            assert exported(game)

    assert statuses.keys() == {201, 422}


def test_a_garbled_file_is_refused(client):
    clean, chance = bot_file("fate", seed=4, commands=10), Random(1)

    assert {upload(client, garbled(clean, chance)).status_code for _ in range(150)} == {422}
