"""Characters in through the API and the pages' forms, and the roster out."""

import csv
import io
import re

import pytest

from app.importers import limits
from tests.api import Campaign
from tests.importers.fari_files import maren, saved, sheet
from tests.importers.importing import xlsx

PARTY = 'Name,Stamina,Fate Points,Traits,Items\nDonna,7,5,Tracking +2,"Bow (grade 1, load 2)"\nZoë,6,,,\n'


def bring(campaign, data, by="GM", headers=None, **query):
    return campaign.client.post(
        f"/api/campaigns/{campaign.id}/characters/import",
        files={"file": ("roster", data.encode() if isinstance(data, str) else data)},
        headers=campaign.headers(by) | (headers or {}),
        params=query,
    )


def post(campaign, path, by="GM", **request):
    url = f"/c/{campaign.id}/characters/import{path}"
    return campaign.client.post(url, headers=campaign.headers(by), follow_redirects=False, **request)


def names(campaign, by="GM"):
    return [character["name"] for character in campaign.view(by)["characters"]]


def without_ids(value):
    if isinstance(value, dict):
        return {
            key: without_ids(part) for key, part in value.items() if key not in ("id", "seat", "on", "stamp")
        }
    return [without_ids(part) for part in value] if isinstance(value, list) else value


@pytest.fixture
def campaign(client):
    campaign = Campaign(client)
    campaign.join("Ann")
    return campaign


def test_an_import_answers_with_its_characters_as_the_view_has_them(client_on_both):
    campaign = Campaign(client_on_both)
    campaign.do("character.create", name="Wolf", stamina=3)

    reply = bring(campaign, PARTY)

    assert reply.status_code == 200
    assert reply.json() == {"characters": campaign.view()["characters"][1:], "warnings": []}
    donna = campaign.character("Donna")
    assert (donna["stamina"], donna["fate_points"], donna["items"][0]["load"]) == (7, 5, 2)


@pytest.mark.parametrize("flag", ["true", "1", ""])
def test_a_dry_run_shows_the_same_and_saves_nothing(campaign, flag):
    before = campaign.view()

    tried = bring(campaign, PARTY, dry_run=flag).json()

    assert campaign.view() == before
    assert without_ids(tried) == without_ids(bring(campaign, PARTY).json())


def test_one_undo_takes_it_all_back(campaign):
    bring(campaign, xlsx(Party=[["Name", "Stamina"], ["Donna", 7], ["El", 4]]))

    assert (names(campaign), campaign.view()["undo"]["text"]) == (["Donna", "El"], "the import")
    campaign.do("undo")
    assert names(campaign) == []


def test_one_bad_cell_stops_it_all(campaign):
    reply = bring(campaign, f"{PARTY}El,lots,,,")

    assert (reply.status_code, reply.headers["content-type"]) == (422, "application/problem+json")
    assert reply.json()["detail"].startswith("Row 4, column Stamina: “lots”")
    assert names(campaign) == []


def test_a_repeated_key_imports_once(campaign):
    first = bring(campaign, PARTY, headers={"Idempotency-Key": "once"}).json()
    campaign.do("character.create", name="Wolf", stamina=3)

    again = bring(campaign, PARTY, headers={"Idempotency-Key": "once"}).json()

    assert again["characters"] == first["characters"]
    assert names(campaign) == ["Donna", "Zoë", "Wolf"]


def test_a_player_imports_their_own_without_what_only_the_gm_may_set(campaign):
    reply = bring(campaign, PARTY, by="Ann").json()

    assert [(one["seat"], one["fate_points"]) for one in reply["characters"]] == [
        (campaign.seats["Ann"], 3)
    ] * 2
    assert reply["warnings"] == ["Row 2: Only the GM can set Fate Points, so “5” was left out."]


def test_only_the_gm_chooses_whose_they_are(campaign):
    campaign.join("Sam", "spectator")

    assert bring(campaign, PARTY, by="Sam").status_code == 403
    assert bring(campaign, PARTY, by="Ann", owner="unclaimed").status_code == 403
    assert bring(campaign, PARTY, owner="nobody").status_code == 404
    assert names(campaign) == []
    assert bring(campaign, PARTY, owner="unclaimed").json()["characters"][0]["claimable"] is True
    ann = campaign.seats["Ann"]
    assert bring(campaign, PARTY, owner=ann).json()["characters"][0]["seat"] == ann


def test_a_request_with_no_seat_no_file_or_too_much_is_refused(campaign):
    url, headers = f"/api/campaigns/{campaign.id}/characters/import", campaign.headers()
    multipart = headers | {"Content-Type": "multipart/form-data; boundary=x"}
    start = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    send = campaign.client.post

    assert send(url, files={"file": b"x"}).status_code == 401
    assert send(url, headers=headers, content=PARTY).status_code == 422
    assert send(url, headers=headers, files={"other": b"x"}).status_code == 422
    assert send(url, headers=multipart, content=b"not multipart").status_code == 422
    assert send(url, headers=multipart, content=start + PARTY.encode()).status_code == 422  # cut short
    assert bring(campaign, b"x" * (limits.FILE + 1)).status_code == 413
    assert send(url, headers=multipart, content=iter([start, b"x" * 2 * limits.FILE])).status_code == 413


def test_a_fari_character_joins_a_fate_campaign_and_no_other(campaign, client):
    fate, file = Campaign(client, "fate"), saved(sheet(*maren()))

    [one] = bring(fate, file, owner="unclaimed").json()["characters"]

    assert one == fate.character("Maren")
    assert (one["refresh"], one["fate_points"], one["skills"]["Drive"]) == (2, 1, 4)
    assert one["stress"] == {"physical": [False, False, True], "mental": [True, False]}
    assert bring(campaign, file).status_code == 422


@pytest.mark.parametrize("ruleset", ["pilgrims", "fate"])
def test_the_template_imports_and_so_does_the_roster_that_it_makes(client, ruleset):
    old, new = Campaign(client, ruleset), Campaign(client, ruleset)
    bring(old, old.page("/characters/template.csv").content)

    roster = old.page("/roster.csv")

    assert roster.headers["content-disposition"] == 'attachment; filename="roster.csv"'
    assert bring(new, roster.content).json()["warnings"] == []
    assert names(new) == ["Maren", "Toll keeper"]
    assert without_ids(new.view()["characters"]) == without_ids(old.view()["characters"])


def test_the_roster_holds_only_what_the_seat_may_see(campaign):
    campaign.join("Sam", "spectator")
    make = {"stamina": 5, "gm_notes": "SECRET"}
    campaign.do("character.create", name="Donna", visibility="open", **make)
    campaign.do("character.create", name="Spy", visibility="hidden", seat=campaign.seats["Ann"], **make)
    campaign.do("character.create", name="Wolf", visibility="veiled", notes="SECRET", **make)
    campaign.do("character.create", name="SECRET", visibility="hidden", **make)

    def rows(by):
        return list(csv.DictReader(io.StringIO(campaign.page("/roster.csv", by).content.decode("utf-8-sig"))))

    assert [(row["Name"], row["GM Notes"]) for row in rows("GM")] == [(n, "SECRET") for n in names(campaign)]
    assert [row["Name"] for row in rows("Ann")] == ["Donna", "Spy"]
    assert [row["Name"] for row in rows("Sam")] == ["Donna"]
    assert "SECRET" not in str(rows("Ann"))


def test_cells_that_are_refused_stay_in_the_box(campaign):
    page = post(campaign, "", data={"pasted": "Who\tHow <b>strong"}, files={"file": ("", b"")})

    assert page.status_code == 422
    assert "No roster was found" in page.text
    assert "Who\tHow &lt;b&gt;strong</textarea>" in page.text


def test_a_preview_that_is_sent_twice_imports_once(campaign):
    form = {"action": "save", "key": "k", "0.wanted": "on", "0.name": "Donna", "0.stamina": "7"}

    assert [post(campaign, "/preview", data=form).status_code for _ in range(2)] == [303, 303]
    changed = post(campaign, "/preview", data=form | {"0.stamina": "8"})

    assert "were imported a moment ago" in changed.text
    assert re.search(r'name="0.stamina" value="8"', changed.text)
    assert names(campaign) == ["Donna"]


def test_a_players_form_cannot_give_a_character_away(campaign):
    form = {"action": "save", "0.wanted": "on", "0.name": "Donna", "0.stamina": "7", "0.seat": "unclaimed"}

    page = post(campaign, "/preview", by="Ann", data=form)

    assert (page.status_code, names(campaign)) == (422, [])
    assert "Only the GM can" in page.text
