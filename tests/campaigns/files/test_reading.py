"""Files as people save them come in, and the rest are refused with the reason."""

import json
import sqlite3
from contextlib import closing
from unicodedata import normalize

import pytest

from app.campaigns.files import scanning
from app.store.errors import Unavailable
from app.store.rows import Batch
from tests.api import Campaign, blockade
from tests.campaign_files import bot_file, events_in, exported, forged, imported, upload


@pytest.fixture(scope="module")
def clean():
    return bot_file("pilgrims", seed=1, commands=60)


@pytest.fixture
def file(clean):
    return json.loads(clean)


@pytest.fixture
def refused(client):
    def rows():
        with closing(sqlite3.connect(client.app.state.library.database.engine.url.database)) as database:
            return [database.execute(f"SELECT count(*) FROM {t}").fetchone() for t in ("campaign", "event")]

    def refused(data, status=422):
        before, reply = rows(), upload(client, data)
        assert reply.status_code == status, reply.text
        assert rows() == before
        return reply.json()["detail"]

    return refused


RESAVED = {
    "pretty": lambda file: json.dumps(file, indent=2).encode(),
    "keys sorted": lambda file: json.dumps(file, sort_keys=True).encode(),
    "mark": lambda file: json.dumps(file, ensure_ascii=False).encode("utf-8-sig"),
    "CRLF": lambda file: json.dumps(file, indent="\t").replace("\n", "\r\n").encode(),
    "UTF-16": lambda file: json.dumps(file, ensure_ascii=False).encode("utf-16"),
    "UTF-16 with no mark": lambda file: json.dumps(file, ensure_ascii=False).encode("utf-16-be"),
    "7.0 for 7": lambda file: json.dumps(json.loads(json.dumps(file), parse_int=float)).encode(),
    "padded": lambda file: json.dumps(file).encode() + b" " * 2_000_000,
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_file_that_was_only_saved_again_comes_in_the_same(client, clean, file, how):
    copy = imported(client, RESAVED[how](file))

    assert copy.warnings == []
    assert exported(copy) == clean


def test_accents_that_an_editor_spelled_another_way_are_no_alteration(client):
    file = exported(Campaign(client, name="Café")).decode()

    copy = imported(client, normalize("NFD", file).encode())

    assert normalize("NFC", copy.view()["name"]) == "Café"


@pytest.mark.parametrize("save", [json.dumps, forged], ids=["added by hand", "from a newer Concede"])
def test_an_odd_field_is_named_in_a_warning_and_the_rest_comes_in(client, clean, file, save):
    file["theme"] = {"colour": "green"}
    file["commands"][2]["mood"] = 3
    events_in(file, "character.created")[0]["data"]["character"]["portrait"] = "donna.png"

    copy = imported(client, save(file))

    assert copy.warnings == [
        "Concede does not know the field “theme” in the file, and left it out.",
        "Concede does not know the field “mood” in a command, and left it out.",
        "Concede does not know the field “portrait” in the event “character.created”, and left it out.",
    ]
    assert exported(copy) == clean


@pytest.mark.parametrize("kept", [30, 5_000, -3])
def test_a_cut_file_is_refused(refused, clean, kept):
    assert "cut short" in refused(clean[:kept])


def test_an_altered_file_is_refused_at_the_command_that_was_changed(refused, clean):
    assert "altered at command 2" in refused(clean.replace(b'"role":"player"', b'"role":"gm"', 1))


@pytest.mark.parametrize("lost", [3, -1])
def test_a_file_that_lost_a_command_is_refused(refused, file, lost):
    del file["commands"][lost]

    assert "altered" in refused(json.dumps(file))


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_newer_format_is_refused(refused, file, sort_keys):
    assert "version 2, from a newer Concede" in refused(
        json.dumps(file | {"version": 2}, sort_keys=sort_keys)
    )


@pytest.mark.parametrize(
    "data", [b"[]", b'{"name": "Mara"}', b"Name,Stamina\nEl,7", b"PK\x03\x04\xff\xfe\x80"]
)
def test_another_kind_of_file_is_refused(refused, data):
    assert "not a Concede campaign file" in refused(data)


def test_an_empty_file_is_refused(refused):
    assert "empty" in refused(b"")


def test_json_may_be_64_levels_deep_and_no_more(client, refused, clean):
    def nested(levels):
        return b'{"odd":' + b"[" * (levels - 1) + b"]" * (levels - 1) + b"," + clean[1:]

    assert imported(client, nested(64)).warnings
    assert "64 levels" in refused(nested(65))


def test_a_file_past_the_limit_is_refused(refused):
    assert "50 MB" in refused(b" " * 51 * 1024 * 1024, 413)


def test_one_endless_text_or_command_is_refused_before_it_is_built(refused, clean):
    assert "more than 1 MB" in refused(b'{"odd":"' + b"x" * 3_000_000 + b'",' + clean[1:], 413)
    assert "2,000,000 values" in refused(b'{"commands":[[' + b"0," * scanning.MOST_VALUES + b"0]]}", 413)


FORGERIES = {
    "the limit is 120 characters": ("seat.joined", lambda data: data["seat"].update(name="x" * 121)),
    "cannot hold a NUL": ("conflict.started", lambda data: data.update(objective="a\0b")),
    "there is no GM": ("seat.joined", lambda data: data["seat"].update(role="player")),
    "an id holds more than": ("conflict.started", lambda data: data.update(id="../x")),
    "a character who does not exist": ("turn.began", lambda data: data.update(character="nobody")),
    "Stamina is out of range": ("pilgrims.sheet_written", lambda data: data["sheet"].update(stamina=99)),
    "a Round is out of order": ("round.began", lambda data: data.update(round=2**31 - 1)),
    "another ruleset": ("campaign.founded", lambda data: data.update(ruleset="fate")),
}


@pytest.mark.parametrize("reason", FORGERIES)
def test_a_forgery_with_good_checks_is_held_to_the_rules(refused, file, reason):
    type, change = FORGERIES[reason]
    change(events_in(file, type)[0]["data"])

    assert reason in refused(forged(file))


def test_a_forgery_cannot_give_one_consequence_twice(client, refused):
    game = blockade(client)
    game.do("consequence.record", character="El", name="Winded", severity="mild")
    file = json.loads(exported(game))
    file["commands"][-1]["events"] *= 2

    assert "taken twice" in refused(forged(file))


def test_a_large_file_is_vetted_by_another_process_with_the_same_results(client, refused, clean, monkeypatch):
    monkeypatch.setattr("app.campaigns.files.importing._LONG", 0)

    assert exported(imported(client, clean)) == clean
    assert "cut short" in refused(clean[:-3])


def test_an_import_that_cannot_be_written_to_the_end_leaves_nothing(refused, clean, monkeypatch):
    insert = Batch.insert

    def full_disk(batch, connection):
        if batch.table == "line":
            raise Unavailable
        insert(batch, connection)

    monkeypatch.setattr(Batch, "insert", full_disk)

    refused(clean, 503)
