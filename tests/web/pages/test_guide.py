"""The guide's form, and the previews that it and the editor fetch."""

import pytest

from tests.api import Campaign
from tests.ferry import crossing


def rungs(*filled):
    fields = {}
    for place, (rating, *skills) in enumerate(filled):
        fields[f"rungs.{place}.rating"] = rating
        fields |= {f"rungs.{place}.skills.{slot}": skill for slot, skill in enumerate(skills)}
    return fields


def seated(client, ruleset, **settings):
    campaign = Campaign(client, ruleset, **settings)
    campaign.join("Ana")
    return campaign


def make(campaign, by="Ana", **form):
    address, data = f"/c/{campaign.id}/guide", {"name": "Ines", **form}
    campaign.client.post(address, data=data, headers=campaign.headers(by)).raise_for_status()
    return campaign.character("Ines")


@pytest.mark.parametrize(
    ("preset", "slots", "third"),
    [
        ("core", 10, "First adventure"),
        ("condensed", 10, "Relationship"),
        ("accelerated", 5, "Another aspect"),
    ],
)
def test_each_preset_has_its_own_slots_and_aspects(client, preset, slots, third):
    page = seated(client, "fate", preset=preset).page("/guide", "Ana").text

    assert page.count('<select name="rungs.') == slots
    assert third in page


def test_the_slots_follow_the_campaigns_own_list(client):
    campaign = seated(client, "fate")
    campaign.do("campaign.customize", skills=["Sail", "Brawl", "Scheme", "Sing"])

    page = campaign.page("/guide", "Ana").text

    assert (page.count('<select name="rungs.'), page.count(">Sail</option>"), "Athletics" in page) == (
        4,
        4,
        False,
    )


def test_the_sixth_approach_is_mediocre(client):
    spread = rungs((3, "Quick"), (2, "Forceful", "Flashy"), (1, "Clever", "Careful"))

    ines = make(seated(client, "fate", preset="accelerated"), **spread)

    assert ines["skills"] == {"Quick": 3, "Forceful": 2, "Flashy": 2, "Clever": 1, "Careful": 1, "Sneaky": 0}
    assert ines["advice"] == []


def test_a_skill_in_two_slots_and_six_stunts_are_not_refused(client):
    stunts = {f"stunts.{number}.name": f"Trick {number}" for number in range(6)}

    ines = make(seated(client, "fate"), **rungs((1, "Lore", ""), (4, "Lore")), **stunts)

    assert (ines["skills"], ines["refresh"]) == ({"Lore": 4}, 1)
    assert "refresh" in [one["code"] for one in ines["advice"]]


@pytest.mark.parametrize("automatic", [False, True])
@pytest.mark.parametrize(("load", "left", "advice"), [(2, 7, []), (12, 0, ["stamina"])])
def test_load_comes_off_a_new_pilgrims_stamina_once(client, automatic, load, left, advice):
    campaign = seated(client, "pilgrims", automatic_load=automatic)

    ines = make(campaign, stamina=9, **{"items.0.name": "Pack", "items.0.load": load})

    assert (ines["stamina"], ines["max_stamina"]) == (left, left)
    assert [one["code"] for one in ines["advice"]] == advice


def test_what_the_gm_makes_in_the_guide_waits_for_a_player(client):
    assert make(seated(client, "fate"), "GM")["claimable"]


def test_a_preview_changes_nothing_and_is_only_for_ones_own_character(client):
    campaign = crossing(client)
    seq, typed = campaign.view()["seq"], {"character": campaign.ids("Mara"), "refresh": 9}

    assert "Refresh is 9" in campaign.page("/editor/preview", "Mara", **typed).text
    assert campaign.page("/editor/preview", "Oswin", **typed).status_code == 403
    assert campaign.view()["seq"] == seq
