"""A ruleset that `app/` has never heard of, with several rolls open at once and no opening Turn."""

from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from app.config import Config
from app.main import create_app
from app.rules.engine.event import EVENTS
from app.rules.rulesets import RULESETS, register
from app.views.line import SENTENCES
from app.web import render
from tests.api import Campaign
from tests.archive import parsed, read
from tests.campaign_files import all_that_is_seen, exported, imported

SURE, HOPELESS = 1, 7  # difficulties for one die


@cache
def registered():
    """What the ruleset adds to each registry, taken out again so that no other test meets it."""
    known = [(registry, set(registry)) for registry in (RULESETS, EVENTS, SENTENCES)]
    register(import_module("tests.dares.rules").Dares())
    import_module("tests.dares.views")
    return [(table, key, table.pop(key)) for table, keys in known for key in table.keys() - keys]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    loader = render.templates.loader
    config = Config(database_url=f"sqlite:///{tmp_path_factory.mktemp('dares')}/db", rate_limits=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loader, "searchpath", [*loader.searchpath, str(Path(__file__).parent / "templates")])
        for registry, key, value in registered():
            patch.setitem(registry, key, value)
        with TestClient(create_app(config)) as client:
            yield client


@pytest.fixture
def house(client):
    """Ada and Ben against a Ghost. It is Ada's Turn."""
    client.cookies.clear()
    house = Campaign(client, "dares")
    for name in ("Ada", "Ben"):
        house.join(name)
        house.do("character.create", by=name, name=name)
    house.do("character.create", name="Ghost", nerve=1)
    sides = {"Guests": ["Ada", "Ben"], "House": ["Ghost"]}
    parties = [{"name": name, "characters": house.ids(members)} for name, members in sides.items()]
    house.do("conflict.start", objective="Stay the night", parties=parties)
    return house


def test_with_no_plain_moves_it_says_that_it_has_no_forecast(house):
    assert house.get("/forecast").json()["detail"] == "This ruleset has no forecast."


def dare(house, names, difficulty, text="Open the cellar"):
    house.do("dare.call", characters=house.ids(names), text=text, difficulty=difficulty)
    return [roll["id"] for roll in house.view()["rolls"][-len(names) :]]


def waiting(house):
    names = {id: name for name, id in house.characters.items()}
    return [(names[wait["character"]], wait["for"]) for wait in house.view()["waiting"]]


def test_a_conflict_begins_in_round_one(house):
    assert (house.view()["conflict"]["round"], waiting(house)) == (1, [("Ada", "turn")])


def test_open_rolls_are_answered_in_any_order_and_none_makes_another_stale(house):
    adas, bens = dare(house, ["Ada", "Ben"], HOPELESS)
    step = house.view()["step"]
    assert waiting(house) == [("Ada", "throw"), ("Ben", "throw")]

    house.do("dare.throw", by="Ben", roll=bens, step=step)
    assert (waiting(house), house.character("Ben")["nerve"]) == ([("Ada", "throw")], 1)

    house.do("dare.throw", by="Ada", roll=adas, step=step)
    assert waiting(house) == [("Ada", "turn")]


def test_a_roll_holds_up_only_its_own_characters_turn(house):
    (bens,) = dare(house, ["Ben"], SURE)
    assert waiting(house) == [("Ben", "throw"), ("Ada", "turn")]

    house.do("turn.pass", by="Ada", character="Ada")
    assert house.send("turn.pass", by="Ben", character="Ben").json()["code"] == "roll_open"

    house.do("dare.throw", by="Ben", roll=bens)
    assert waiting(house) == [("Ben", "turn")]


def test_settling_one_roll_can_close_another_and_leave_a_party_unopposed(house):
    first, _ = dare(house, ["Ghost", "Ghost"], HOPELESS)

    house.do("dare.throw", roll=first)
    house.do("turn.pass", by="Ada", character="Ada")

    assert (house.view()["rolls"], house.view()["conflict"]["winner"]) == ([], "Guests")


def test_it_is_played_by_the_pages_own_button(house):
    dare(house, ["Ada", "Ben"], HOPELESS, "Say <its> name")
    page = parsed(house.page(by="Ben").text)
    assert page.texts("#dares li") == ["Ada: Say <its> name", "Ben: Say <its> name"]
    assert "to take the dare" in page.text()
    (button,) = [one for one in page.all("button") if one.text() == "Throw"]

    form = {button.attributes["name"]: button.attributes["value"]}
    house.client.post(f"/c/{house.id}/commands", data=form, headers=house.headers("Ben")).raise_for_status()

    assert waiting(house) == [("Ada", "throw")]
    assert "Ben flinches." in parsed(house.page(by="Ada").text).text()


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/gm", "Nerve 2"),
        ("/editor", "Nerve"),
        ("/setup", "The first character listed goes first."),
        ("/settings", "Dares has no settings of its own."),
        ("/roster.csv", '"Name","Nerve"'),
    ],
)
def test_the_cores_pages_hold_its_parts(house, path, words):
    house.do("conflict.end")

    assert words in house.page(path).raise_for_status().text


def test_a_concession_pauses_every_roll_and_an_undo_brings_one_back(house):
    adas, bens = dare(house, ["Ada", "Ben"], SURE)
    house.do("concession.offer", by="Ben", character="Ben", to="Ghost", terms="I run for the door.")
    assert waiting(house) == [("Ghost", "answer")]
    assert house.send("dare.throw", by="Ada", roll=adas).json()["code"] == "concession_open"

    house.do("concession.accept", character="Ghost")
    house.do("concession.narrate", by="Ben", character="Ben")
    assert waiting(house) == [("Ada", "throw")]

    house.do("undo")
    assert [roll["id"] for roll in house.view()["rolls"]] == [adas, bens]


def test_it_is_exported_with_rolls_open_and_played_on_after_its_import(house):
    adas, bens = dare(house, ["Ada", "Ben"], HOPELESS)
    house.do("dare.throw", by="Ben", roll=bens)

    copy = imported(house.client, exported(house))

    assert all_that_is_seen(copy) == all_that_is_seen(house)
    copy.do("dare.throw", by="Ada", roll=adas)
    assert (copy.character("Ada")["nerve"], house.character("Ada")["nerve"]) == (1, 2)


def test_the_archive_tells_of_it(house):
    (ghosts,) = dare(house, ["Ghost"], HOPELESS, "Face the dawn")
    opened = house.view()["seq"]
    house.do("dare.throw", roll=ghosts)
    house.do("turn.pass", by="Ada", character="Ada")

    assert "Ghost flinches." in read(house, "/chronicle", "Ada").text()
    assert "Victory went to Guests in Round 1" in read(house, "/conflicts", "Ada").text()
    assert "Face the dawn" in read(house, "/search", "Ada", q="dawn").text()
    assert "1D6" in read(house, "/dice").text()
    assert read(house, f"/replay/{opened}", "Ada").texts("#dares li") == ["Ghost: Face the dawn"]


def test_a_seat_is_told_what_befell_it_while_it_was_away(house):
    for name in ("Ada", "Ben"):
        house.client.put(f"/c/{house.id}/since", headers=house.headers(name)).raise_for_status()
    (bens,) = dare(house, ["Ben"], HOPELESS)
    house.do("dare.throw", roll=bens)

    told = {name: house.get("/unread", name).json()["account"] for name in ("Ada", "Ben")}
    assert (told["Ada"], "dares.nerve_set" in {line["type"] for line in told["Ben"]}) == ([], True)
