"""A Fate campaign that has used growth, recovery and every house rule, through a file, undo and blanking."""

import json

import pytest

from app.rules.fate.presets import CORE
from tests.api import Campaign
from tests.campaign_files import all_that_is_seen, events_in, exported, forged, imported, upload
from tests.ferry import dice

# Short, so that blanking does not take them out of other texts by their length alone.
WORDS = ["Mara", "Sprain", "Brawl", "Sabre", "Riposte", "Proud", "Maimed", "Hook", "Dazed", "Guard", "Loyal"]


@pytest.fixture
def grown(client):
    on = dict.fromkeys(("real_dice", "healing", "extreme_consequences", "conditions"), True)
    table = Campaign(client, "fate", ballots="anonymous", **on)
    do = table.do
    table.join("Ana")
    sheet = {
        "aspects": ["Smuggler", "Proud", "Loyal"],
        "skills": {"Fight": 3, "Athletics": 2, "Lore": 1},
        "stunts": [{"name": "Riposte", "bonus": 2, "skills": ["Fight"], "actions": ["attack"]}],
        "gear": [{"name": "Sabre", "weapon": 2}],
    }
    do("character.create", "Ana", name="Mara", **sheet)
    do("character.create", name="Guard", skills={"Fight": 9, "Notice": 1}, weapon=2)
    table.keep("Guard")
    do("campaign.conditions", conditions=[{"name": "Dazed", "severity": "mild", "boxes": 2}])
    tracks = [*map(vars, CORE.tracks), {"name": "wealth", "boxes": [1, 2], "lasting": True}]
    do("campaign.customize", tracks=tracks)
    do("stress.mark", character="Mara", track="wealth", box=1)

    parties = [
        {"name": f"Side {n}", "characters": table.ids([name])} for n, name in enumerate(table.characters)
    ]
    do("conflict.start", objective="The gate", parties=parties)
    do("roll.declare", character="Guard", action="attack", skill="Fight", target="Mara", dice=dice(3))
    do("roll.oppose", character="Mara", skill="Fight", dice=dice(3))
    do(
        "campaign.customize",
        skills=[{"was": one, "name": one.replace("Fight", "Brawl")} for one in CORE.skills],
    )
    while ready := [one for one in table.view()["waiting"] if one["for"] == "ready"]:
        do("roll.ready", character=ready[0]["character"])
    _, proud, loyal = (one["id"] for one in table.character("Mara")["aspects"])
    extreme = {"name": "Maimed", "replaces": proud}
    do("harm.take", character="Mara", boxes=[1], conditions=["Dazed"] * 2, extreme=extreme)
    do("concession.offer", "Ana", character="Mara", to="Guard", terms="Enough.")
    do("concession.reject", character="Guard")
    do("vote.cast", verdict="fair")
    do("vote.cast", "Ana", verdict="fair")
    do("concession.narrate", "Ana", character="Mara")
    do("conflict.end")

    sprain = do("consequence.record", character="Mara", name="Sprain", severity="moderate")["id"]
    do("consequence.treat", "Ana", character="Mara", consequence=sprain, skill="Lore")
    do("milestone.award", kind="major")
    do("milestone.raise", "Ana", character="Mara", skill="Brawl")
    do("milestone.rename", "Ana", character="Mara", aspect=loyal, name="Wary")
    maimed = table.character("Mara")["aspects"][1]["id"]
    do("consequence.rename", "Ana", character="Mara", consequence=maimed, name="Hook")
    do("character.update", "Ana", character="Mara", skills={"Brawl": 6})
    do("campaign.update", settings={"preset": "condensed"}, lists="preset")
    do("character.update", character="Guard", retired=True)
    do("session.start")
    return table


def test_it_looks_the_same_after_an_import_and_there_all_of_it_can_be_undone(client, grown):
    copy = imported(client, exported(grown))
    assert all_that_is_seen(copy) == all_that_is_seen(grown)

    while copy.view()["undo"]:
        copy.do("undo")
        assert copy.page(by="Ana").is_success and copy.page().is_success
    assert (copy.view()["characters"], copy.view()["milestones"]) == ([], [])


def test_a_name_that_is_blanked_is_nowhere_in_it(client, grown):
    events = [event for command in json.loads(exported(grown))["commands"] for event in command["events"]]

    for words in WORDS:
        seq = next(seq for seq, event in enumerate(events, 1) if f'"{words}"' in json.dumps(event))
        address, body = f"/api/campaigns/{grown.id}/blank", {"seq": seq, "texts": [words]}
        client.post(address, json=body, headers=grown.headers()).raise_for_status()

    everything = exported(grown).decode() + json.dumps(all_that_is_seen(grown))
    assert [words for words in WORDS if words in everything] == []
    assert all_that_is_seen(imported(client, exported(grown))) == all_that_is_seen(grown)


STUNTS = [{"id": f"s{n}", "was": None, "now": {"name": f"Stunt {n}"}} for n in range(500)]
FORGERIES = [
    ("fate.grew", lambda data: data.update(skill_points=5)),
    ("fate.grew", lambda data: data["changes"].update(stunts=STUNTS)),
    ("fate.name_invited", lambda data: data.update(aspect="nothing")),
    ("fate.conditions_listed", lambda data: data.update(conditions=[])),
    ("fate.condition_boxes_marked", lambda data: data.update(boxes=9_000)),
    ("fate.lists_set_aside", lambda data: data["lists"].update(preset="nothing")),
    ("fate.lists_set_aside", lambda data: data["lists"].update(lasting=["wealth"] * 100)),
    ("fate.skill_rules_set", lambda data: data["rules"]["names"][0].update(book="Nothing")),
    ("fate.stunts_tied", lambda data: data["ties"][0].update(stunt="nothing")),
    ("vote.tallied", lambda data: data["tally"].update(voters=["nobody"] * 51, fair=51)),
    ("vote.tallied", lambda data: data["tally"].update(fair=3)),
]


def test_a_file_that_claims_the_impossible_is_refused(client, grown):
    original = exported(grown)
    assert upload(client, forged(json.loads(original))).status_code == 201

    for type, forge in FORGERIES:
        file = json.loads(original)
        forge(events_in(file, type)[0]["data"])
        assert upload(client, forged(file)).status_code == 422, type
