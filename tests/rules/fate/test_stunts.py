"""Stunts that are tied to skills and actions."""

import pytest

from app.rules.fate import stunts
from app.rules.refusal import Refusal

HELD = [
    {"name": "Duelist", "bonus": 2, "skills": ["fight", "Shoot"], "actions": ["attack", "defend"]},
    {"name": "Sea legs", "bonus": 2, "skills": ["Athletics"], "actions": ["overcome"]},
    {"name": "Wary", "bonus": 1, "actions": ["defend"]},
    {"name": "Sharp eyes", "bonus": 1, "skills": ["Notice"]},
    {"name": "Lucky", "bonus": 1},
    {"name": "Flair", "skills": ["Fight"]},
]


def teach(table, name="Mara"):
    table.do("character.update", character=name, stunts=HELD)
    return {stunt.name: stunt.id for stunt in table.sheet(name).stunts}


def counted(table, name="Mara"):
    own = table.state.own
    sides = (side for roll in (*own.every_roll.values(), own.last_roll) for side in roll.sides)
    return [bonus.label for bonus in next(side for side in sides if side.roller == table.id(name)).bonuses]


@pytest.mark.parametrize(
    ("action", "skill", "names"),
    [
        ("attack", "Fight", ["Duelist"]),
        ("attack", "Shoot", ["Duelist"]),
        ("attack", "Athletics", []),
        ("advantage", "Fight", []),
        ("advantage", "Notice", ["Sharp eyes"]),
        ("overcome", "Athletics", ["Sea legs"]),
    ],
)
def test_a_tied_stunt_counts_unasked_with_its_skill_and_action(ferry, action, skill, names):
    teach(ferry)
    ferry.do("roll.declare", character="Mara", action=action, skill=skill, target="Captain")

    assert counted(ferry) == names


def test_a_defense_has_every_stunt_that_suits_it(ferry):
    teach(ferry, "Captain")
    ferry.roll("attack", 0)

    assert (counted(ferry, "Captain"), ferry.shifts) == (["Duelist", "Wary"], -3)


def test_an_attack_on_several_is_an_attack(ferry):
    teach(ferry)
    ferry.do("roll.spread", character="Mara", skill="Fight")

    assert counted(ferry) == ["Duelist"]


def test_a_called_roll_is_an_overcome(quay):
    teach(quay)
    quay.do("call.roll", characters=[quay.id("Mara")], skill="Athletics", difficulty=2)
    quay.do("call.answer", character="Mara")

    assert counted(quay) == ["Sea legs"]


def test_a_roll_in_a_contest_is_an_overcome(quay):
    teach(quay)
    parties = [{"name": name, "characters": [quay.id(name)]} for name in ("Mara", "Captain")]
    quay.do("contest.start", objective="The last boat", parties=parties)
    quay.do("contest.roll", character="Mara", skill="Athletics")

    assert counted(quay) == ["Sea legs"]


@pytest.mark.parametrize(
    ("given", "tied", "names"),
    [
        ([], None, []),
        (["Lucky"], None, ["Lucky"]),
        (["Sea legs"], None, ["Sea legs"]),
        (["Lucky"], {}, ["Duelist", "Lucky"]),
        (["Duelist"], {"Duelist": True}, ["Duelist"]),
        (None, {"Duelist": False, "Sea legs": True}, []),
    ],
)
def test_a_list_of_stunts_is_the_whole_list_unless_the_tied_are_asked_for_too(ferry, given, tied, names):
    ids = teach(ferry)
    fields = {} if given is None else {"stunts": [ids[name] for name in given]}
    fields["tied"] = tied and {ids[name]: ticked for name, ticked in tied.items()}
    ferry.do("roll.declare", character="Mara", action="attack", skill="Fight", target="Captain", **fields)

    assert counted(ferry) == names


def test_a_stunt_that_is_not_theirs_cannot_be_unticked(ferry):
    tied = {teach(ferry, "Oswin")["Duelist"]: False}

    with pytest.raises(Refusal, match="stunt"):
        ferry.do("roll.declare", character="Mara", action="overcome", skill="Fight", difficulty=0, tied=tied)


def test_a_tie_lasts_until_it_is_emptied_or_its_stunt_goes(quay):
    ids = teach(quay)
    kept = [{"id": ids["Duelist"], "name": "Fencer", "bonus": 2}, {"name": "Wary", "actions": []}]
    quay.do("character.update", character="Mara", stunts=kept)

    (tie,) = stunts.ties_of(quay.state, quay.id("Mara")).values()
    assert (tie.stunt, tie.skills, tie.actions) == (ids["Duelist"], ("fight", "Shoot"), ("attack", "defend"))


def test_a_copy_has_the_ties_on_its_own_stunts(quay):
    teach(quay, "Deckhand")
    quay.do("character.copy", character="Deckhand")
    quay.do("roll.declare", character="Deckhand 2", action="attack", skill="Fight", target="Mara")

    assert counted(quay, "Deckhand 2") == ["Duelist"]
