"""Templates: keeping one, making characters from it, and who may see it."""

import pytest

from app.rules import limits
from app.rules.checks.entries import objections
from app.rules.core.library import TemplateWritten
from app.rules.core.template_state import Label, Record, Rows
from tests.api import Campaign, blockade
from tests.bots import InMemory, Refused
from tests.campaign_files import imported
from tests.ferry import crossing
from tests.pictures import upload

SHEETS = {
    "fate": {
        "aspects": ["Sworn to the Thorn"],
        "skills": {"Fight": 3, "Sail": 1},
        "stunts": [
            {"name": "Riposte", "text": "Strike back", "bonus": 2, "skills": ["Fight"], "actions": ["defend"]}
        ],
        "refresh": 2,
        "weapon": 1,
        "gear": [{"name": "Mail", "armor": 2}],
        "tracks": [{"name": "hull", "boxes": [1, 2], "skill": "Fight", "lasting": True}],
        "slots": [{"severity": "mild"}],
    },
    "pilgrims": {
        "stamina": 7,
        "max_stamina": 7,
        "traits": [{"name": "Sworn to the Thorn", "grade": 2}],
        "items": [{"name": "Bow", "grade": 1, "load": 2, "stowed": True, "ammunition": True}],
        "slots": ["mild"],
    },
}
HURT = {"fate": {"stress": {"hull": [True]}, "extreme_used": True}, "pilgrims": {"stamina": 2}}


def likeness(value):
    """A character in the view, without what tells one from its twin."""
    if isinstance(value, dict):
        return {key: likeness(inner) for key, inner in value.items() if key not in ("id", "stamp")}
    return [likeness(inner) for inner in value] if isinstance(value, list) else value


@pytest.fixture(params=SHEETS)
def campaign(request, client):
    campaign = Campaign(client, request.param)
    campaign.ruleset = request.param
    campaign.join("Ana")
    words = {"notes": "Tall", "gm_notes": "A coward", "portrait": upload(campaign)}
    campaign.do("character.create", name="Knight", **words, **SHEETS[request.param])
    return campaign


def names(campaign, by="GM"):
    return [one["name"] for one in campaign.view(by)["templates"]]


def test_a_template_makes_the_same_character_unhurt(campaign):
    fresh = campaign.character("Knight")
    campaign.do("character.update", character="Knight", **HURT[campaign.ruleset])
    campaign.do("consequence.record", character="Knight", name="Bruised", severity="mild")

    campaign.do("template.use", template=campaign.keep("Knight"))

    assert likeness(campaign.character("Knight 2")) == likeness(fresh) | {"name": "Knight 2"}


def test_a_templates_sheet_can_be_added_again_as_it_was_read(campaign):
    campaign.keep("Knight")
    (kept,) = campaign.get("/templates").json()["templates"]

    campaign.do("template.add", name="Twin", sheet=kept["sheet"])

    assert campaign.get("/templates").json()["templates"][1]["sheet"] == kept["sheet"]


def test_a_template_is_secret_until_offered_and_its_gm_notes_always(campaign):
    kept = campaign.keep("Knight")
    assert names(campaign, "Ana") == []
    assert campaign.send("template.use", "Ana", template=kept).status_code == 404

    campaign.do("template.update", template=kept, offered=True)
    campaign.do("template.use", "Ana", template=kept, name="Ines")

    assert names(campaign, "Ana") == ["Knight"]
    assert "coward" not in campaign.get("/templates", "Ana").text
    ines = campaign.character("Ines")
    assert (ines["seat"], ines["visibility"], ines["gm_notes"]) == (campaign.seats["Ana"], "open", "")
    assert likeness(ines["slots"]) == likeness(campaign.character("Knight")["slots"])
    assert campaign.send("template.use", "Ana", template=kept, count=2).status_code == 403


def test_a_portrait_is_as_secret_as_its_template(client):
    campaign = blockade(client)
    picture = upload(campaign)
    spy = campaign.do("template.add", name="Spy", sheet={"stamina": 3, "portrait": picture})["id"]
    assert campaign.get(f"/pictures/{picture}", "El").status_code == 404

    campaign.do("template.update", template=spy, offered=True)

    assert campaign.get(f"/pictures/{picture}", "El").status_code == 200


def test_keeping_it_again_replaces_the_template_and_makes_it_secret(campaign):
    kept = campaign.keep("Knight")
    campaign.do("template.update", template=kept, offered=True)
    campaign.do("character.update", character="Knight", notes="Taller")

    assert campaign.keep("Knight") == kept
    assert campaign.get("/templates").json()["templates"][0]["sheet"]["notes"] == "Taller"
    assert names(campaign, "Ana") == []


def test_renaming_removing_and_undoing(campaign):
    kept = campaign.keep("Knight")
    campaign.do("template.add", name="Squire", sheet=SHEETS[campaign.ruleset])
    assert "already has" in campaign.send("template.update", template=kept, name="squire").json()["detail"]

    campaign.do("template.update", template=kept, name="Paladin")
    campaign.do("template.remove", template=kept)
    assert names(campaign) == ["Squire"]
    campaign.do("undo")
    assert names(campaign) == ["Paladin", "Squire"]


@pytest.mark.parametrize(
    "wrong", [{"wings": 2}, {"notes": 7}, {"slots": [3]}, {"stamina": 9, "stress": {"x": [True]}}]
)
def test_a_sheet_that_could_not_be_made_is_refused(campaign, wrong):
    reply = campaign.send("template.add", name="Odd", sheet=SHEETS[campaign.ruleset] | wrong)

    assert (reply.status_code, names(campaign)) == (422, [])


def test_a_template_outlasts_blanking_and_an_export(campaign, client):
    sheet = SHEETS[campaign.ruleset]
    seq = campaign.do("template.add", name="Zealot", sheet=sheet)["seq"]
    address = f"/api/campaigns/{campaign.id}/blank"
    blanking = {"seq": seq, "texts": ["Zealot", "Sworn to the Thorn"]}
    client.post(address, json=blanking, headers=campaign.headers()).raise_for_status()
    file = campaign.get("/export").content
    assert b"Thorn" not in file and b"Zealot" not in file

    again = imported(client, file)

    again.do("template.use", template=again.view()["templates"][0]["id"], name="Anew")
    assert again.character("Anew")["slots"]


def test_several_are_numbered_and_join_the_opposition(client):
    campaign = blockade(client)
    kept = campaign.keep("Follower 1")
    wolf = campaign.do("template.add", name="Wolf", sheet={"stamina": 4})["id"]

    campaign.do("template.use", template=kept, count=2)
    campaign.do("template.use", template=wolf, count=2, enters=False)

    view = campaign.view()
    named = {one["id"]: one["name"] for one in view["characters"]}
    assert [named[who] for who in view["conflict"]["parties"][1]["characters"]][3:] == [
        "Follower 4",
        "Follower 5",
    ]
    assert list(named.values())[-2:] == ["Wolf 1", "Wolf 2"]


@pytest.mark.parametrize(
    ("fields", "mob", "boxes"),
    [
        ({}, {"count": 4, "boxes": 1}, None),
        ({"count": 7}, {"count": 7, "boxes": 1}, None),
        ({"grouping": "apart"}, None, [[1], [1]]),
        ({"grouping": "mooks", "count": 6}, None, [[1, 2, 3]]),
    ],
)
def test_fair_opposition_comes_in_any_grouping(client, fields, mob, boxes):
    campaign = crossing(client)

    campaign.do("template.use", template="guards", **fields)

    guards = campaign.character("Guards")
    assert (guards["mob"], guards["skills"]["Fight"]) == (mob, 2)
    assert mob or [track["boxes"] for track in guards["tracks"]] == boxes


def test_a_kept_fate_character_follows_the_campaigns_tracks(client):
    campaign = crossing(client)
    kept = campaign.keep("Mara")
    campaign.do("campaign.customize", tracks=[{"name": "luck", "boxes": [1]}])

    campaign.do("template.use", template=kept, name="Twin")

    assert [track["name"] for track in campaign.character("Twin")["tracks"]] == ["luck"]


def test_a_player_who_starts_from_a_mob_is_one_person(client):
    campaign = crossing(client)
    rats = campaign.do("template.add", name="Rat", sheet={"mob": {"count": 5}}, offered=True)["id"]

    campaign.do("template.use", "Mara", template=rats)

    assert campaign.character("Rat")["mob"] is None
    assert campaign.send("template.use", "Mara", template="guards").status_code == 404


def test_the_library_has_a_limit():
    table = InMemory("pilgrims")
    adding = {"type": "template.add", "sheet": {"stamina": 1}}
    for number in range(limits.TEMPLATES):
        table.give("GM", adding | {"name": f"Wolf {number}"})

    with pytest.raises(Refused, match="at most 250"):
        table.give("GM", adding | {"name": "One more"})
    table.give("GM", adding | {"name": "Wolf 0", "replace": True})


@pytest.mark.parametrize(
    "field", [("wings", 2), ("seat", "gm"), ("aspects", Rows((Label("Bare"),))), ("refresh", Label("Three"))]
)
def test_an_imported_template_must_be_one_that_could_have_been_added(field):
    table = InMemory("fate")
    before = table.state
    table.give("GM", {"type": "template.add", "name": "Wolf", "sheet": {"aspects": ["Hungry"]}})
    entry = table.passages[-1].entry
    forged = TemplateWritten(entry.events[0].template.but(sheet=Record((field,))))

    assert list(objections(before, entry)) == []
    assert list(objections(before, entry.but(events=(forged,)))) == [
        "a template is not a sheet of this ruleset"
    ]


def test_a_character_with_no_tracks_or_slots_is_kept_without_any(client):
    campaign = crossing(client)
    campaign.do("character.update", character="Mara", tracks=[], slots=[])

    campaign.do("template.use", template=campaign.keep("Mara"), name="Twin")

    assert (campaign.character("Twin")["tracks"], campaign.character("Twin")["slots"]) == ([], [])


@pytest.mark.parametrize(
    ("by", "how"), [("GM", {"grouping": "apart"}), ("GM", {"grouping": "mooks"}), ("Ana", {})]
)
def test_stress_in_a_mobs_template_does_not_stop_it_coming_in_another_shape(client, by, how):
    campaign = Campaign(client, "fate")
    campaign.join("Ana")
    sheet = {"mob": {"count": 4, "boxes": 2}, "mob_stress": 1, "stress": {"physical": [True]}}
    template = campaign.do("template.add", name="Rat", sheet=sheet, offered=True)["id"]

    campaign.do("template.use", by, template=template, **how)

    rat = campaign.character("Rat")
    assert (rat["mob"], any(map(any, rat["stress"].values()))) == (None, False)


def test_a_players_default_name_tells_nothing_of_hidden_characters(client):
    campaign = Campaign(client, "fate")
    campaign.join("Ana")
    template = campaign.do("template.add", name="Spy", sheet={}, offered=True)["id"]
    campaign.do("character.create", name="Spy", visibility="hidden")

    for _ in range(2):
        campaign.do("template.use", "Ana", template=template)

    assert [one["name"] for one in campaign.view("Ana")["characters"]] == ["Spy", "Spy 2"]
