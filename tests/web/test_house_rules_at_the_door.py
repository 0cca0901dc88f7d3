"""Which house rules a campaign starts with, and what its files carry of Load and of anonymous votes."""

import json

from tests.api import Campaign, blockade
from tests.campaign_files import all_that_is_seen, events_in, exported, imported


def test_the_home_page_starts_a_campaign_by_the_games_own_text_and_the_api_as_it_always_did(client):
    table = client.post("/", data={"name": "The Road", "gm_name": "GM", "ruleset": "pilgrims"}).url.path
    token = next(iter(client.cookies.values()))
    address = f"/api/campaigns/{table.split('/')[2]}"
    from_home = client.get(address, headers={"Authorization": f"Bearer {token}"}).json()["settings"]
    from_the_api = Campaign(client).view()["settings"]

    assert from_home.items() - from_the_api.items() == {("automatic_load", True), ("contested_anytime", True)}


def test_a_roster_is_taken_to_allow_for_its_load(client):
    campaign = Campaign(client, automatic_load=True)
    roster = "Name,Stamina,Max Stamina,Items\nMule,5,,Pack (load 3)\nOx,4,6,Yoke (load 2)\n"

    reply = client.post(
        f"/api/campaigns/{campaign.id}/characters/import", files={"file": roster}, headers=campaign.headers()
    ).json()

    assert [(one["stamina"], one["max_stamina"]) for one in reply["characters"]] == [(5, 5), (4, 6)]
    assert len(reply["warnings"]) == 1


def test_an_anonymous_vote_travels_in_a_file_as_its_tally_alone(client):
    campaign = blockade(client, ballots="anonymous")
    campaign.do("concession.offer", "El", character="El", to="Follower 1", terms="We turn back.")
    campaign.do("concession.reject", character="Follower 1")
    for by, verdict in {"GM": "frivolous", "Donna": "fair", "Frank": "fair", "El": "abstain"}.items():
        campaign.do("vote.cast", by, verdict=verdict)
    campaign.do("concession.narrate", "El", character="El")

    file = exported(campaign)
    (ruling,) = all_that_is_seen(imported(client, file))["GM"]["rulings"]

    assert (ruling["ballots"], ruling["tally"]["fair"], ruling["tally"]["frivolous"]) == ([], 2, 1)
    assert ["fair" in json.dumps(one) for one in events_in(json.loads(file), "vote.cast")] == [False] * 4
