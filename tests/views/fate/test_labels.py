"""What Fate's screens say is so, in Fate's words."""

import re

import pytest

from app.views.fate import credit
from tests.archive import parsed
from tests.ferry import crossing, dice
from tests.servers import ROOT

ATTACK = {"character": "Mara", "action": "attack", "skill": "Fight"}


@pytest.fixture
def ferry(client):
    return crossing(client)


def text(ferry, by, within="body", path=""):
    return " ".join(parsed(ferry.page(path, by).text).texts(within))


def offered(ferry, by):
    return {move["command"]["type"] for move in ferry.view(by)["moves"] if not move["reason"]}


def go_broke(ferry):
    for name in ("Mara", "Oswin", "Tamsin", "Deckhand"):
        ferry.do("character.update", character=name, fate_points=0)


def test_the_odds_count_effects_teamwork_and_stunts(ferry):
    ferry.do("conflict.remove", character="Deckhand")
    ferry.do("turn.pass", character="Mara")
    ferry.do("turn.defend", character="Captain Rusk")
    ferry.do("turn.help", character="Oswin", helps="Tamsin", skill="Athletics")
    ferry.do("effect.add", character="Tamsin", name="Blessed", rounds=3, modifier=2)
    picks = {"character": ferry.ids("Tamsin"), "shown": "overcome", "skill": "Athletics", "difficulty": 5}

    odds = parsed(ferry.page("/previews/odds", "Tamsin", **picks).text).text()

    # 2 + 1 + 2 is level with the difficulty, and with a defense of +3 on full defense.
    assert "succeed 38% (with style 6%) · tie 23% · fail 38%" in odds
    assert "+3 42%" in odds
    assert ferry.page("/previews/odds", "Mara", **picks).status_code == 403


def test_a_defenders_odds_count_the_stunt_that_is_ticked(ferry):
    ferry.do("turn.pass", character="Mara")
    ferry.do("roll.declare", character="Captain Rusk", action="attack", skill="Fight", target="Mara")
    mara, seq = ferry.character("Mara"), ferry.view()["seq"]

    def athletics(**stunts):
        reply = ferry.page("/previews/odds", "Mara", character=mara["id"], defending=1, **stunts)
        return next(label for label in parsed(reply.text).texts("button") if "Athletics" in label)

    assert (athletics()[-3:], athletics(**{"stunts.0": mara["stunts"][0]["id"]})[-3:]) == ("58%", "86%")
    assert ferry.view()["seq"] == seq


def test_an_attack_starts_on_a_skill_that_attacks(ferry):
    for who in ("Mara", "Captain Rusk"):
        ferry.do("turn.pass", character=who)
    picked = []
    for who in ("Oswin", "Tamsin"):
        inputs = (dict(one.attributes) for one in parsed(ferry.page(by=who).text).all("input"))
        picked += [one["value"] for one in inputs if one.get("name") == "skill" and "checked" in one]
        ferry.do("turn.pass", character=who)

    assert picked == ["Fight", "Shoot"]


@pytest.mark.parametrize(("target", "seat"), [("Tamsin", "Tamsin"), ("Cook", "GM")])
def test_a_compel_on_someone_outside_the_conflict_can_be_answered(ferry, target, seat):
    ferry.do("conflict.end")
    ferry.do("character.create", name="Cook")
    parties = [{"name": name, "characters": [ferry.ids(name)]} for name in ("Mara", "Deckhand")]
    ferry.do("conflict.start", objective="A duel", parties=parties)
    fog = ferry.view()["scene"]["aspects"][0]["id"]
    ferry.do("compel.offer", target=ferry.character(target)["id"], aspect=fog, text="You lose your way.")

    assert "compel.accept" in offered(ferry, seat)


def test_someone_taken_out_or_hurt_does_not_look_fresh_and_the_attacker_can_say_how(ferry):
    go_broke(ferry)
    ferry.do("consequence.record", character="Captain Rusk", name="Limping", severity="mild")
    ferry.do("roll.declare", **ATTACK, target="Deckhand", dice=dice(4))
    ferry.do("roll.decline", character="Deckhand")
    ferry.do("roll.ready", character="Mara")

    seen = text(ferry, "Mara")
    assert [f"Looks {so}" in seen for so in ("fresh", "hurt", "beaten")] == [False, True, True]
    assert "how is Deckhand Taken Out?" in seen
    ferry.do("harm.tell", "Mara", character="Mara", text="Over the rail.")
    assert "Mara takes Deckhand out: “Over the rail.”" in text(ferry, "Oswin")


def test_with_no_fate_point_a_failure_offers_its_cost_and_no_invokes(ferry):
    go_broke(ferry)
    ferry.do("character.update", character="Deckhand", fate_points=1)
    ferry.do("roll.declare", **ATTACK | {"action": "overcome"}, target="Deckhand", dice=dice(-4))
    ferry.do("roll.oppose", character="Deckhand", skill="Fight", dice=dice(0))

    assert "to invoke or let it stand" in text(ferry, "Mara")
    for by in ("Mara", "Oswin"):
        assert "roll.invoke" not in {move["command"]["type"] for move in ferry.view(by)["moves"]}
    ferry.do("roll.ready", character="Deckhand")
    assert "roll.cost" in offered(ferry, "Mara")


@pytest.mark.parametrize("page", ["LICENSE", "README.md", "docs/fate.md"])
def test_the_attributions_are_given_word_for_word(client, page):
    for paragraph in (credit.CORE_AND_ACCELERATED, credit.CONDENSED):
        assert paragraph in (ROOT / page).read_text("utf-8")
        assert paragraph in parsed(client.get("/").text).text()


def test_fates_screens_use_fates_words(ferry):
    ferry.do("effect.add", name="Smoke", rounds=2)
    ferry.do("encounter.set", every=1)

    for path in ("", "/conflict", "/setup"):
        page = ferry.page(path).text
        assert not re.findall(r"\bRound|[Ee]ncounter", parsed(page).text())
    assert "/roll 4dF" in ferry.page().text


def test_a_concession_by_the_book_has_no_answer_and_no_agreed_terms(client):
    ferry = crossing(client, concessions="book")
    ferry.do("concession.offer", character="Mara", to="Captain Rusk", terms="I go below.")
    assert parsed(ferry.page().text).all(".tracker")[0].texts("li") == ["Conceded", "Story"]
    ferry.do("concession.narrate", character="Mara")

    assert "Mara leaves the conflict, having conceded." in text(ferry, "Oswin")
