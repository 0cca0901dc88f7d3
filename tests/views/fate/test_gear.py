"""Ratings and tied stunts on pages. Mara has Fight +4 and Athletics +3, and veiled Captain Rusk Fight +3."""

import pytest

from tests.archive import parsed
from tests.ferry import crossing, dice

CAPTAIN = "Captain Rusk"
DUELIST = {"name": "Duelist", "bonus": 2, "skills": ["Fight"], "actions": ["attack", "defend"]}
CLIMBER = {"name": "Climber", "bonus": 2, "skills": ["Athletics"], "actions": ["overcome"]}


@pytest.fixture
def ferry(client):
    return crossing(client)


def text(ferry, by, path="", **query):
    return parsed(ferry.page(path, by, **query).raise_for_status().text).text()


def attack(ferry, faces, character="Mara", target=CAPTAIN):
    fields = {"action": "attack", "skill": "Fight", "dice": dice(faces)}
    ferry.do("roll.declare", character=character, target=target, **fields)


def button(ferry, label, **query):
    page = ferry.page("/previews/odds", "Mara", character=ferry.ids("Mara"), **query)
    return next(one for one in parsed(page.text).texts("button") if label in one)


def test_the_board_the_buttons_and_the_log_show_the_sums(ferry):
    ferry.do("character.update", character="Mara", gear=[{"name": "Knife", "weapon": 2}])
    ferry.do("character.update", character=CAPTAIN, armor=1)
    attack(ferry, 2)
    ferry.do("roll.oppose", character=CAPTAIN, skill="Fight", dice=dice(0))

    page = text(ferry, "Mara")
    assert "Let it stand a 4-shift hit (3 shifts + Weapon:2 − Armor:1)" in page
    assert "a 3-shift hit (3 shifts + Weapon:2 − Armor:1 − 1 traded), and a boost" in page
    for name in ("Mara", CAPTAIN):
        ferry.do("roll.ready", character=name)
    log = text(ferry, "Oswin")
    assert "Mara has Weapon:2 (Knife). Captain Rusk has Armor:1." in log
    assert "+6 against +3. Success with style: a 4-shift hit (3 shifts + Weapon:2 − Armor:1)." in log
    assert {key: ferry.view()["roll"][key] for key in ("weapon", "armor", "hit")} == {
        "weapon": 2,
        "armor": 1,
        "hit": 4,
    }


def test_a_veiled_sheet_shows_its_armor_as_the_dice_fall_and_never_what_it_does_not_use(ferry):
    held = [{"name": "Oilskin", "armor": 3}, {"name": "Pistol", "weapon": 4}]
    ferry.do("character.update", character=CAPTAIN, gear=held)
    picks = {"character": ferry.ids("Mara"), "shown": "attack", "skill": "Fight"}

    assert "Captain Rusk has Armor:3" in text(ferry, "GM", "/previews/odds", **picks)
    assert "Armor" not in text(ferry, "Mara", "/previews/odds", **picks)
    assert not {"weapon", "armor", "gear", "ratings"} & ferry.character(CAPTAIN, "Mara").keys()
    attack(ferry, 0)
    assert ferry.view("Mara")["roll"]["armor"] is None
    assert "Oilskin" not in text(ferry, "Mara")

    ferry.do("roll.oppose", character=CAPTAIN, skill="Fight", dice=dice(0))
    page = text(ferry, "Mara")
    assert "Armor:3 (Oilskin)" in page
    assert "no harm (1 shift − Armor:3), and a boost for the attacker" in page
    assert "Pistol" not in page


# Of the 6,561 throws of eight dice, 2,727 are below 0, 1,107 are 0, 1,016 are 1 and 784 are 2.
@pytest.mark.parametrize(
    ("weapon", "armor", "safe"), [(0, 0, "58%"), (2, 0, "42%"), (1, 1, "58%"), (1, 3, "86%")]
)
def test_a_defenders_odds_of_no_harm_count_both_ratings(ferry, weapon, armor, safe):
    ferry.do("character.update", character=CAPTAIN, weapon=weapon)
    ferry.do("character.update", character="Mara", armor=armor)
    ferry.do("turn.pass", character="Mara")
    attack(ferry, 0, CAPTAIN, "Mara")

    assert button(ferry, "Athletics", defending=1).endswith(f"no harm {safe}")
    assert (f"Weapon:{weapon}" in parsed(ferry.page("", "Mara").text).texts(".tag")) == bool(weapon)


def test_a_defenders_odds_count_a_tied_stunt_with_its_skill_until_it_is_unticked(ferry):
    ferry.do("character.update", character="Mara", stunts=[DUELIST | {"bonus": 1}, CLIMBER])
    ferry.do("turn.pass", character="Mara")
    attack(ferry, 0, CAPTAIN, "Mara")
    unticked = {f"tied.{ferry.character('Mara')['stunts'][0]['id']}": "false"}

    assert [button(ferry, skill, defending=1)[-3:] for skill in ("Fight", "Athletics")] == ["86%", "58%"]
    assert button(ferry, "Fight", defending=1, **unticked)[-3:] == "74%"


def test_an_attackers_odds_do_not_give_a_veiled_stunt_away(ferry):
    picks = {"character": ferry.ids("Mara"), "shown": "attack", "skill": "Fight"}
    before = text(ferry, "Mara", "/previews/odds", **picks)

    ferry.do(
        "character.update", character=CAPTAIN, stunts=[{"name": "Wary", "bonus": 2, "actions": ["defend"]}]
    )

    assert text(ferry, "Mara", "/previews/odds", **picks) == before


def test_a_called_rolls_odds_count_the_tied_stunt_until_it_is_unticked(ferry):
    ferry.do("character.update", character="Mara", stunts=[CLIMBER])
    ferry.do("call.roll", characters=ferry.ids(["Mara"]), skill="Athletics", difficulty=5)
    (answer,) = ferry.view()["calls"][0]["tasks"][0]["answers"]
    unticked = {f"tied.{ferry.character('Mara')['stunts'][0]['id']}": "false"}

    assert "Roll Athletics +3 succeed 38%, tie 23%" in text(ferry, "Mara")
    assert button(ferry, "Athletics", called=answer["id"], **unticked).endswith("succeed 6%, tie 12%")


def test_a_sheet_says_when_ratings_are_off_and_when_a_tie_names_no_skill(ferry):
    ferry.do("campaign.update", settings={"weapon_ratings": False})
    ferry.do("character.update", character="Mara", weapon=2, stunts=[DUELIST | {"skills": ["Fihgt"]}])

    card = text(ferry, "Mara", f"/cards/{ferry.ids('Mara')}")
    assert "switched off" in card
    assert "Ticked to attack or defend with Fihgt. No skill here is called Fihgt." in card
    assert ferry.character("Mara")["ratings"] == {"weapon": 0, "armor": 0}


def test_a_template_and_a_renamed_skill_keep_gear_and_ties(ferry):
    sheet = {"weapon": 1, "gear": [{"name": "Hook", "weapon": 2}], "stunts": [DUELIST]}
    ferry.do("character.update", character="Deckhand", **sheet)
    template = ferry.do("template.add", name="Docker", sheet=sheet)["id"]
    skills = [{"name": "Melee", "was": "Fight"}, "Notice"]
    ferry.do("campaign.customize", skills=skills)
    ferry.do("template.use", template=template)

    for one in (ferry.character("Deckhand"), ferry.view()["characters"][-1]):
        assert (one["weapon"], one["ratings"]["weapon"], one["stunts"][0]["skills"]) == (1, 2, ["Melee"])
