"""The forms for scenes and the world, and what becomes of them in pictures, blanking and a campaign file."""

import json

import pytest

from app.views.rulesets import VIEWS
from tests import scenery
from tests.api import blockade
from tests.bots import Bots, OverHttp
from tests.campaign_files import all_that_is_seen, events_in, exported, forged, imported, upload
from tests.ferry import crossing
from tests.pictures import picture
from tests.pictures import upload as upload_picture
from tests.problems import problem
from tests.web.pages.test_forms import post


@pytest.fixture
def camp(client):
    return blockade(client, start=False)


def test_the_prep_form_lays_out_zones_places_and_parties(camp):
    donna, el, foe = camp.ids(["Donna", "El", "Follower 1"])
    fields = {"sketch": "Bank - River - Far bank, Bank - Bridge", "objective": "Cross", "initiator": foe}
    fields |= {
        f"where-{donna}": "3",
        f"where-{el}": "here",
        f"where-{foe}": "2",
        "party-0": "Us",
        "party-1": "Them",
    }
    fields |= {f"side-{donna}": "0", f"side-{el}": "", f"side-{foe}": "1", f"side-{camp.ids('Frank')}": "0"}

    assert post(camp, "prep", name="The ford", **fields).status_code == 200
    (plan,) = camp.view()["prepared_scenes"]
    assert [tuple(zone.values()) for zone in plan["zones"]] == [
        ("Bank", [], []),
        ("River", ["Bank"], []),
        ("Far bank", ["River"], [foe]),
        ("Bridge", ["Bank"], [donna]),
    ]
    assert (plan["cast"], [party["characters"] for party in plan["conflict"]["parties"]]) == (
        [donna, el, foe],
        [[donna], [foe]],
    )
    assert (
        'value="Bank - River - Far bank, Bridge, Bank - Bridge"'
        in camp.page("/prep", prepared=plan["id"]).text
    )


def test_a_zone_with_a_comma_in_its_name_outlasts_the_form(camp):
    plan = camp.do("scene.prepare", name="The inn", zones=[{"name": "Stairs, upper"}])["id"]
    post(camp, "prep", name="The old inn", prepared=plan, sketch="Stairs, upper").raise_for_status()

    assert [zone["name"] for zone in camp.view()["prepared_scenes"][0]["zones"]] == ["Stairs, upper"]


def test_a_prepared_scene_in_the_view_can_be_sent_back(client):
    ferry = crossing(client)
    mara = ferry.character("Mara")["id"]
    conflict = {
        "objective": "Row",
        "parties": [{"name": "Us", "characters": [mara]}],
        "situation": "Tide",
        "kind": "mental",
    }
    fields = {
        "zones": [{"name": "Boat", "characters": [mara]}],
        "aspects": [{"name": "Leaky", "zone": "Boat"}],
    }
    ferry.do(
        "scene.prepare", name="Adrift", conflict=conflict, countdowns=[{"name": "Dark", "boxes": 2}], **fields
    )
    plan = ferry.view()["prepared_scenes"][-1]
    ferry.do(
        "scene.prepare", prepared=plan["id"], **{key: value for key, value in plan.items() if key != "id"}
    )

    assert (ferry.view()["prepared_scenes"][-1], plan["conflict"]["kind"]) == (plan, "mental")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"name": ""}, "Name"),
        ({"sketch": "x" * 200}, "at most 120 characters"),
        ({"objective": "Win"}, "at least one character in a Party"),
        ({"countdowns.0.outcome": "Boom", "countdowns.0.boxes": "4"}, "name of the first countdown"),
        ({"countdowns.0.name": "Fuse", "countdowns.0.boxes": "99"}, "20"),
        ({"aspects": "x"}, "could not be read"),
        ({"picture": "nothing"}, "picture"),
    ],
)
def test_a_prep_form_that_is_wrong_says_why_and_keeps_nothing(camp, fields, words):
    reply = post(camp, "prep", **{"name": "The ford"} | fields)

    assert (400 <= reply.status_code < 500, camp.view()["prepared_scenes"]) == (True, [])
    assert words in reply.text


def test_emptying_a_text_in_its_form_clears_it(camp):
    face = camp.do("world.add", kind="face", name="Quill", text="Smiles.")["id"]
    post(
        camp, "world", command={"type": "world.update", "entry": face}, name="Quill", text=""
    ).raise_for_status()

    assert camp.view()["world"][0]["text"] == ""


def test_a_picture_is_as_secret_as_its_scene_or_entry(camp):
    scenic, seal = upload_picture(camp), upload_picture(camp, picture(colour="blue"))
    plan = camp.do("scene.prepare", name="The ford", picture=scenic)["id"]
    letter = camp.do("world.add", kind="handout", name="A letter", picture=seal, hidden=True)["id"]

    def statuses():
        return [camp.get(f"/pictures/{one}", "Donna").status_code for one in (scenic, seal)]

    assert statuses() == [404, 404]
    camp.do("scene.begin", prepared=plan)
    assert statuses() == [200, 404]
    camp.do("world.reveal", entry=letter)
    assert statuses() == [200, 200]


def test_blanking_an_issue_takes_its_name_off_its_aspect_too(client):
    ferry = crossing(client)
    ferry.do("world.add", kind="issue", name="A regrettable name")
    seq = next(
        one["seq"]
        for one in ferry.get("/events", limit=1000).json()["events"]
        if "regrettable" in one["text"]
    )
    client.post(
        f"/api/campaigns/{ferry.id}/blank", json={"seq": seq}, headers=ferry.headers()
    ).raise_for_status()

    assert "regrettable" not in json.dumps(all_that_is_seen(ferry)) + exported(ferry).decode()


@pytest.mark.parametrize("ruleset", VIEWS)
def test_all_of_it_comes_back_from_a_campaign_file(client, ruleset):
    table = Bots(OverHttp(client, ruleset)).table
    plan, *_ = scenery.plant(table, ruleset, str.title, table.view()["characters"][0]["id"])
    table.do("conflict.end")
    table.do("scene.begin", prepared=plan)

    assert all_that_is_seen(imported(client, exported(table))) == all_that_is_seen(table)


@pytest.mark.parametrize(
    ("type", "forge"),
    [
        ("countdown.written", lambda data: data["countdown"].update(marked=3)),
        ("scene.prepared", lambda data: data["plan"]["zones"][0].update(next_to=["nowhere"])),
        ("scene.prepared", lambda data: data["plan"]["scene"].update(cast=["nobody"])),
        ("fate.aspect_laid", lambda data: data["aspect"].update(public=True)),
        ("fate.aspect_laid", lambda data: data["anchor"].update(entry="nothing")),
    ],
)
def test_a_file_with_impossible_scenery_is_refused(client, type, forge):
    ferry = crossing(client)
    ferry.do("countdown.add", name="Fuse", boxes=2)
    ferry.do("scene.prepare", name="The ford", zones=[{"name": "Bank"}])
    ferry.do("world.add", kind="issue", name="Plague", hidden=True)
    file = json.loads(exported(ferry))
    forge(events_in(file, type)[-1]["data"])

    assert problem(upload(client, forged(file)))[0] == 422
