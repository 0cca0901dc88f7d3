"""Stored games and clients from before must still work. If one of these fails, mend the code."""

import copy
import json

import pytest

from tests.campaign_files import all_that_is_seen, imported, seated
from tests.freezing import (
    FROZEN,
    broken_for_clients,
    event_shapes,
    lost_from_views,
    read,
    refusal_codes,
    serving,
    thaw,
)

RELEASES = sorted(FROZEN.iterdir())
each_game = pytest.mark.parametrize(
    ("release", "ruleset"),
    [(release.name, ruleset) for release in RELEASES for ruleset in ("pilgrims", "fate")],
)


@each_game
def test_a_frozen_database_gives_its_views_and_plays_on(release, ruleset, tmp_path):
    then = read(FROZEN / release / f"{ruleset}.views.json.gz")
    with serving(thaw(FROZEN / release / f"{ruleset}.sqlite.gz", tmp_path / "concede.db")) as client:
        game = seated(client, then["campaign"], then["tokens"])

        assert list(lost_from_views(then["seen"], all_that_is_seen(game))) == []
        game.do("session.start")
        game.do("undo")
        assert game.page().status_code == 200


@each_game
def test_a_frozen_export_gives_its_views(client, release, ruleset, tmp_path):
    then = read(FROZEN / release / f"{ruleset}.views.json.gz")

    game = imported(
        client, thaw(FROZEN / release / f"{ruleset}.export.json.gz", tmp_path / "file").read_bytes()
    )

    assert game.warnings == []
    assert list(lost_from_views(then["seen"], all_that_is_seen(game))) == []


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_the_api_keeps_what_it_promised(client, release):
    then = json.loads((release / "openapi.json").read_text())
    now = client.get("/openapi.json").json()

    assert broken_for_clients(then, now) == []
    assert then["components"]["schemas"].keys() - now["components"]["schemas"].keys() == set()


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_refusals_keep_their_codes(release):
    then = set((release / "refusals.txt").read_text().split())

    assert {"stale", "no_seat", "key_reused", "database_away", "dice_not_thrown"} <= then
    assert then - refusal_codes() == set()


@pytest.mark.parametrize("file", sorted(FROZEN.glob("*/events.json.gz")), ids=lambda file: file.parent.name)
def test_every_stored_event_can_still_be_read(file):
    assert broken_for_clients(read(file), event_shapes()) == []


EVENT_CHANGES = {
    "a field with a default": (False, lambda shape: shape["properties"].update(mood={"type": "string"})),
    "a field with none": (True, lambda shape: shape["required"].append("mood")),
    "a lost field": (True, lambda shape: shape["properties"].pop("consequence")),
    "another type": (True, lambda shape: shape["properties"]["roll"].update(type="integer")),
}


@pytest.mark.parametrize("change", EVENT_CHANGES)
def test_an_event_may_only_gain_a_field_with_a_default(change):
    breaks, make = EVENT_CHANGES[change]
    now = event_shapes()

    make(now["components"]["schemas"]["TreatmentCalled"])

    assert bool(broken_for_clients(event_shapes(), now)) is breaks


def test_a_view_may_gain_keys_but_not_lose_or_change_them():
    then = {"characters": [{"name": "El", "stamina": 7}]}

    assert not list(
        lost_from_views(then, {"characters": [{"name": "El", "stamina": 7, "luck": 1}], "new": 1})
    )
    assert list(lost_from_views(then, {"characters": [{"name": "El"}]})) == ["/characters/0/stamina is gone"]
    assert list(lost_from_views(then, {"characters": [{"name": "El", "stamina": 6}]}))
    assert list(lost_from_views(then, {"characters": []}))


CHANGES = {
    "a new route": (False, lambda paths, schemas: paths.update({"/api/new": {"get": {}}})),
    "an optional field": (False, lambda paths, schemas: schemas["Say"]["properties"].update(to={})),
    "a new command": (
        False,
        lambda paths, schemas: schemas["Command"]["anyOf"].insert(0, {"type": "object"}),
    ),
    "a new key in a reply": (False, lambda paths, schemas: schemas["View"]["required"].append("weather")),
    "new wording": (False, lambda paths, schemas: schemas["Say"].update(description="Speak.")),
    "a lost route": (True, lambda paths, schemas: paths.pop("/api/campaigns")),
    "a lost command": (True, lambda paths, schemas: schemas["Command"]["anyOf"].pop()),
    "a lost field": (True, lambda paths, schemas: schemas["StartSession"]["properties"].pop("title")),
    "a lost key in a reply": (True, lambda paths, schemas: schemas["View"]["properties"].pop("step")),
    "a field now required": (True, lambda paths, schemas: schemas["Newcomer"]["required"].append("role")),
    "another type": (
        True,
        lambda paths, schemas: schemas["Say"]["properties"]["text"].update(type="integer"),
    ),
    "a new limit": (True, lambda paths, schemas: schemas["Say"]["properties"]["text"].update(pattern="^a")),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_api_may_grow_but_not_shrink(change):
    then = json.loads((RELEASES[0] / "openapi.json").read_text())
    breaks, make = CHANGES[change]
    now = copy.deepcopy(then)

    make(now["paths"], now["components"]["schemas"])

    assert bool(broken_for_clients(then, now)) is breaks
