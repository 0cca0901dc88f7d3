"""Milestones, a character's history and the printed sheet, as each seat gets them."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.api import Campaign, blockade
from tests.campaign_files import imported
from tests.growing import PYRAMID, made


def table(client, preset="core"):
    campaign = Campaign(client, "fate", preset=preset)
    for name in ("Cy", "Ana"):
        campaign.join(name)
    campaign.do("character.create", "Cy", **made(preset))
    campaign.do("session.start")
    return campaign


def texts(reply, selector):
    found = LexborHTMLParser(reply.raise_for_status().text).css(selector)
    return [" ".join(one.text().split()) for one in found]


def choices(campaign, by="Cy"):
    return campaign.page("/tools/milestone", by, character=campaign.ids("Ines"))


def history(campaign, by):
    ines = campaign.ids("Ines")
    lines = texts(campaign.page(f"/growth/{ines}", by), ".beats .words")
    assert texts(campaign.page(f"/archive/characters/{ines}", by), "#growth .words") == lines
    return lines


def advice(campaign):
    return [one["code"] for one in campaign.character("Ines")["advice"]]


def test_a_free_stunt_is_still_on_offer_after_the_one_change(client):
    campaign = Campaign(client, "fate")
    campaign.join("Cy")
    campaign.do("character.create", "Cy", **made(stunts=[]))
    campaign.do("milestone.award", kind="minor")

    campaign.do("milestone.swap", "Cy", character="Ines", skill="Fight", other="Stealth")

    assert texts(choices(campaign), "summary.button") == ["Take a new stunt: free"]
    campaign.do("milestone.stunt", "Cy", character="Ines", stunt={"name": "Second storey"})
    assert texts(choices(campaign), "[role=status]") == ["1 stunt on the sheet."]


def test_a_new_gm_is_told_which_fate_it_is(client):
    campaign = Campaign(client, "fate", preset="condensed")

    assert texts(campaign.page(), "#edition") == ["This table plays Fate Condensed. Change the rules"]


CHANGES = ["Rename an aspect", "Exchange a stunt"]


@pytest.mark.parametrize(
    ("preset", "kind", "offered"),
    [
        ("core", "minor", ["Swap two skills", *CHANGES, "Take a new stunt: refresh 3 → 2"]),
        (
            "accelerated",
            "major",
            ["Swap two approaches", *CHANGES, "Rename the high concept", "Take a new stunt: refresh 4 → 3"],
        ),
        (
            "condensed",
            "major",
            ["Swap two skills", *CHANGES, "Take a new stunt: refresh 3 → 2", "Rename the high concept"],
        ),
    ],
)
def test_a_player_is_offered_their_presets_choices(client, preset, kind, offered):
    campaign = table(client, preset)
    assert texts(choices(campaign), "summary.button") == []

    campaign.do("milestone.award", kind=kind)

    assert texts(choices(campaign), "summary.button") == offered
    assert choices(campaign, "Ana").status_code == 403


def test_a_raise_that_breaks_the_book_is_marked_and_allowed(client):
    campaign = table(client)
    campaign.do("milestone.award", kind="significant")

    # The pyramid is 1, 2, 3, 4. Any raise from +1 to +3 leaves a rung wider than the one below.
    lawful = texts(choices(campaign), "[label='By the book'] option")
    assert {option.partition(" ")[2] for option in lawful} == {"+0 → +1"}
    assert texts(choices(campaign), "[label^=Past] option") == ["Burglary +4 → +5 (past the cap of +4)"]

    campaign.do("milestone.raise", "Cy", character="Ines", skill="Lore")
    assert advice(campaign) == ["columns"]


def test_lawful_growth_draws_no_advice_and_the_same_sheet_without_it_does(client):
    campaign = table(client)
    campaign.do("milestone.award", kind="significant")
    campaign.do("milestone.award", kind="major")

    campaign.do("milestone.raise", "Cy", character="Ines", skill="Drive")
    campaign.do("milestone.raise", "Cy", character="Ines", skill="Burglary")
    campaign.do("milestone.stunt", "Cy", character="Ines", stunt={"name": "Fourth"})
    assert advice(campaign) == ["columns"]  # a Superb skill with no Great one under it
    for skill in ("Stealth", "Deceive", "Lore", "Shoot"):
        campaign.do("milestone.award", kind="significant")
        campaign.do("milestone.raise", "Cy", character="Ines", skill=skill)
    assert advice(campaign) == []

    nothing = {"skill_points_spent": 0, "refresh_earned": 0, "cap_raised": 0}
    campaign.do("character.update", character="Ines", growth=nothing)
    assert "refresh" in advice(campaign)


def test_history_tells_what_stands_and_a_veil_keeps_it_from_the_table(client):
    campaign = table(client)
    campaign.do("milestone.award", kind="significant")
    campaign.do("milestone.raise", "Cy", character="Ines", skill="Shoot")
    campaign.do("undo")
    campaign.do("milestone.raise", "Cy", character="Ines", skill="Drive")
    campaign.do("character.update", character="Ines", visibility="veiled")
    campaign.do("milestone.award", kind="major")
    campaign.do("milestone.swap", "Cy", character="Ines", skill="Deceive", other="Rapport")

    in_the_open = [
        "Ines spends 1 skill point: Drive +0 → +1.",
        "Ines reaches a significant milestone: 1 skill point.",
    ]
    assert history(campaign, "GM") == [
        "Ines changes at a significant milestone: Deceive +2 → +3 and Rapport +3 → +2.",
        "Ines reaches a major milestone: 1 skill point, refresh 3 → 4 and a higher skill cap.",
        *in_the_open,
    ]
    assert history(campaign, "Ana") == ["Ines reaches a major milestone.", *in_the_open]
    assert "saved" not in campaign.page(f"/growth/{campaign.ids('Ines')}", "Ana").text
    assert (campaign.view("Ana")["milestones"], "growth" in campaign.character("Ines", "Ana")) == ([], False)


def test_a_programs_edit_is_accepted_and_only_the_gm_hears_more_of_it(client):
    campaign = table(client)
    seq = campaign.view()["seq"]

    campaign.do("character.update", "Cy", character="Ines", skills=PYRAMID | {"Fight": 4})

    heard = campaign.get("/events", "Cy", after=seq).json()["events"]
    assert [event["type"] for event in heard] == ["fate.sheet_written"]
    assert campaign.view()["edits"][0]["skills"] == [{"skill": "Fight", "was": 2, "now": 4}]
    assert texts(campaign.page(), "#edit-notice li p") == ["Ines: Fight +2 → +4"]
    assert (texts(campaign.page(by="Cy"), "#edit-notice"), "edits" in campaign.view("Cy")) == ([], False)


def test_what_is_owed_and_noticed_outlasts_an_export(client):
    campaign = table(client)
    campaign.do("milestone.award", kind="major")
    campaign.do("milestone.stunt", "Cy", character="Ines", stunt={"name": "Fourth", "skills": ["Fight"]})
    campaign.do("character.update", "Cy", character="Ines", refresh=7, skills=PYRAMID | {"Drive": 1})

    then, now = campaign.view(), imported(client, campaign.get("/export").content).view()

    for key in ("characters", "milestones", "edits"):
        assert now[key] == then[key] != []


def test_a_printed_sheet_keeps_the_veil_and_never_has_the_gms_notes(client):
    campaign = table(client)
    campaign.do("character.update", character="Ines", visibility="veiled", notes="Tall", gm_notes="A spy")
    campaign.do("consequence.record", character="Ines", name="Limping", severity="mild")
    campaign.do("aspect.add", character="Ines", name="Soaked")
    words = ["Limping", "Harbour thief", "Burglary", "Light fingers", "Tall", "A spy", "Soaked"]

    def printed(by):
        (page,) = texts(campaign.page(f"/print/{campaign.ids('Ines')}", by), "main")
        return [word for word in words if word in page]

    assert (printed("GM"), printed("Cy"), printed("Ana")) == (words[:5], words[:5], words[:1])


def test_pilgrims_passages_has_no_milestones(client):
    campaign = blockade(client, start=False)

    assert campaign.send("milestone.award", kind="minor").status_code == 422
    assert "Growth" not in texts(campaign.page(by="El"), "button")
