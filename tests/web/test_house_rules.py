"""The house-rules file, and forms that show what they will do before they do it."""

import json
import re

import pytest

from app.importers.limits import HOUSE_RULES
from app.rules.fate.presets import CORE
from tests.api import Campaign, blockade
from tests.ferry import crossing


def load(campaign, data, by="GM", **query):
    address = f"/api/campaigns/{campaign.id}/house-rules"
    return campaign.client.post(address, files={"file": data}, headers=campaign.headers(by), params=query)


def post(campaign, path, by="GM", **fields):
    return campaign.client.post(f"/c/{campaign.id}/{path}", data=fields, headers=campaign.headers(by))


def seen(reply):
    return re.search(r'name="seen" value="(\w+)"', reply.text)[1]


@pytest.fixture
def ferry(client):
    return crossing(client)


@pytest.fixture
def saved(client):
    """The file of a campaign that has changed a little of everything."""
    home = Campaign(client, "fate", preset="condensed", negotiators_vote=False)
    skills = [{"name": skill.replace("Notice", "Éveil"), "was": skill} for skill in CORE.skills]
    home.do("campaign.customize", skills=skills, skill_roles={"mental_order": ["Lore"]})
    home.do("campaign.customize", tracks=[{"name": "wealth", "boxes": [1, 2], "lasting": True}])
    home.do("campaign.conditions", conditions=[{"name": "Soaked", "severity": "mild", "boxes": 2}])
    home.do("template.add", name="Douanier", sheet={"skills": {"Éveil": 2}, "weapon": 1}, offered=True)
    return home.get("/house-rules").content


def test_a_file_brings_its_settings_lists_and_templates_and_renames_skills_on_sheets(ferry, saved):
    before = ferry.view()
    tried = load(ferry, saved, dry_run=True).json()
    assert ferry.view() == before

    assert load(ferry, saved).json() == tried
    assert ferry.get("/house-rules").content == saved
    assert ferry.view()["characters"][0]["tracks"][0]["lasting"]
    assert ferry.get("/house-rules").json()["lists"]["conditions"][0]["name"] == "Soaked"
    assert {"what": "Templates", "was": "", "now": "Douanier"} in tried["changes"]
    assert ferry.view()["characters"][0]["skills"]["Éveil"] == before["characters"][0]["skills"]["Notice"]
    assert load(ferry, saved).json() == {"changes": [], "sheets": [], "warnings": [], "question": None}


def test_pilgrims_rules_and_templates_travel_too(client):
    home, away = Campaign(client, harm="shared", ballots="anonymous"), blockade(client, real_dice=True)
    home.do("template.add", name="Bandit", sheet={"stamina": 5, "traits": [{"name": "Sly", "grade": 1}]})
    file = home.get("/house-rules").content

    load(away, file).raise_for_status()

    assert away.view()["settings"] == home.view()["settings"]
    assert away.get("/house-rules").content == file


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_saved_again_on_windows_reads_the_same(ferry, saved, encoding):
    reply = load(ferry, saved.decode().replace("\n", "\r\n").encode(encoding))

    assert ferry.get("/house-rules").content == saved
    assert any("not Unicode" in one for one in reply.json()["warnings"]) == (encoding == "cp1252")


def edited(**changes):
    def edit(saved, client):
        file = json.loads(saved)
        merged = {key: file[key] | one if isinstance(one, dict) else one for key, one in changes.items()}
        return json.dumps(file | merged).encode()

    return edit


BROKEN = {
    "are for Pilgrim's Passages, and this campaign plays Fate": (
        lambda _, client: Campaign(client).get("/house-rules").content
    ),
    "a whole campaign": lambda _, client: Campaign(client, "fate").get("/export").content,
    "from Fari": lambda *_: b'{"name": "Zird", "pages": [{"sections": []}]}',
    "newer format": edited(version=2),
    "version must be a whole number": edited(version="1"),
    "a game that is not here": edited(ruleset=["fate"]),
    "not JSON": lambda *_: b"name,refresh\nZird,3",
    "a PDF": lambda *_: b"%PDF-1.4",
    "is empty": lambda *_: b"",
    "holds no house rules": lambda *_: b"[1, 2]",
    "cut short, at line": lambda saved, _: saved[:300],
    "levels deep": lambda *_: b"[" * 100_000,
    "far too long": lambda *_: b"[" + b"9" * 5000 + b"]",
    "at most 2 MB": lambda saved, _: saved.ljust(HOUSE_RULES + 1),
    "does not know: “magic”": edited(settings={"magic": True}),
    "Preset must be": edited(settings={"preset": "third"}),
    "“spells” is not a field": edited(lists={"spells": []}),
    "listed twice": edited(lists={"skills": ["Sail", "sail"]}),
    "Sail is not one": edited(lists={"renamed": {"Sail": "Row"}}),
    "a broken character": edited(templates=[{"name": "Imp", "sheet": {"notes": "\ud83d"}}]),
    "same name": edited(templates=[{"name": "Imp", "sheet": {}}] * 2),
    "The template Imp cannot be added": edited(templates=[{"name": "Imp", "sheet": {"stamina": 3}}]),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_or_foreign_file_is_refused_with_the_cause_and_changes_nothing(client, ferry, saved, cause):
    before = ferry.view()

    reply = load(ferry, BROKEN[cause](saved, client))

    assert reply.status_code == (413 if "MB" in cause else 422)
    assert cause in reply.json()["detail"]
    assert ferry.view() == before


def test_only_the_gm_takes_house_rules_out_or_in(ferry, saved):
    preview = f"/api/campaigns/{ferry.id}/house-rules/preview"
    replies = [
        ferry.get("/house-rules", by="Mara"),
        load(ferry, saved, by="Mara", dry_run=True),
        ferry.client.post(preview, json={"type": "campaign.update"}, headers=ferry.headers("Mara")),
        ferry.page("/house-rules/file", by="Mara"),
        *(post(ferry, f"house-rules{path}", by="Mara") for path in ("", "/file", "/adopt")),
    ]

    assert {reply.status_code for reply in replies} == {403}


def test_a_program_can_preview_a_change_of_house_rules_and_no_other_command(ferry):
    def previewed(**command):
        address = f"/api/campaigns/{ferry.id}/house-rules/preview"
        return ferry.client.post(address, json=command, headers=ferry.headers())

    shown = previewed(type="campaign.update", settings={"preset": "condensed"}).json()

    assert shown["changes"][0] == {"what": "Which Fate", "was": "Core", "now": "Condensed"}
    assert ferry.view()["settings"]["preset"] == "core"
    assert previewed(type="chat.say", text="/roll 4dF").status_code == 422


def test_a_form_is_saved_only_with_the_preview_that_still_holds(ferry):
    form = {"settings.preset": "accelerated"}
    first = post(ferry, "settings", seen="", **form)
    ferry.do("stress.mark", character=ferry.view()["characters"][0]["id"], track="physical", box=1)

    second = post(ferry, "settings", seen=seen(first), **form)
    assert (first.status_code, second.status_code, ferry.view()["settings"]["preset"]) == (202, 202, "core")
    assert "the tick on physical box 1" in second.text

    assert post(ferry, "settings", seen=seen(second), **form).status_code == 204
    assert ferry.view()["settings"]["preset"] == "accelerated"


def test_a_form_cannot_change_the_preset_until_the_gm_chooses_about_edited_lists(ferry):
    ferry.do("campaign.customize", skills=["Sail"])
    form = {"settings.preset": "accelerated"}

    asked = post(ferry, "settings", seen="", **form)

    assert "You have edited the skill list" in asked.text
    assert post(ferry, "settings", seen=seen(asked), **form).status_code == 202


def test_the_form_that_adopts_a_file_has_the_files_limit(ferry, saved):
    reply = post(ferry, "house-rules/adopt", text=saved.decode().ljust(HOUSE_RULES + 1))

    assert (reply.status_code, "at most 2 MB" in reply.text) == (413, True)
