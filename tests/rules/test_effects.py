import pytest

from app.rules.refusal import Invalid


def effects(table):
    return {effect.name: effect.rounds for effect in table.conflict.effects}


def test_an_effect_loses_a_round_at_the_end_of_each_from_round_one_on(blockade):
    blockade.do("effect.add", name="Smoke", rounds=2)
    blockade.finish_round()
    assert effects(blockade) == {"Smoke": 2}
    blockade.finish_round()
    assert effects(blockade) == {"Smoke": 1}

    blockade.finish_round()

    assert effects(blockade) == {}
    assert [ended.ran_out for ended in blockade.happened("effect.ended")] == [True]


def test_an_effect_ends_when_its_owner_leaves(blockade):
    blockade.do("effect.add", name="Smoke", rounds=2)
    blockade.do("effect.add", name="Dazed", rounds=2, character="El")
    blockade.remove("El")

    assert effects(blockade) == {"Smoke": 2}
    with blockade.refused("not_in_conflict"):
        blockade.do("effect.add", name="Dazed", rounds=2, character="El")


def test_an_effect_comes_back_when_the_end_of_its_round_is_undone(blockade):
    blockade.pass_turn()
    blockade.do("effect.add", name="Smoke", rounds=1)
    blockade.finish_round()
    blockade.undo()

    assert (effects(blockade), blockade.round, blockade.turn) == ({"Smoke": 1}, 1, "El")


@pytest.mark.parametrize(("type", "fields"), [("effect.end", {"effect": "Smoke"}), ("conflict.end", {})])
def test_the_gm_can_end_an_effect_early(blockade, type, fields):
    blockade.do("effect.add", name="Smoke", rounds=5)
    blockade.do(type, **fields)

    assert effects(blockade) == {}


def test_an_encounter_is_checked_for_at_the_end_of_every_nth_round(camp):
    camp.start(encounter_every=2)
    camp.dice.faces = [2, 1]
    checks = []
    for _ in range(5):
        camp.finish_round()
        checks.append([(check.sides, check.encounter) for check in camp.happened("encounter.checked")])

    assert checks == [[], [], [(6, False)], [], [(6, True)]]


def test_the_gm_sets_the_chance_of_an_encounter_and_stops_the_checks(blockade):
    blockade.pass_turn()
    with blockade.refused("invalid", Invalid):
        blockade.do("encounter.set", every=1, chance=7)
    blockade.do("encounter.set", every=1, chance=3, sides=8)
    blockade.dice.faces = [3]
    blockade.finish_round()
    assert [(check.sides, check.encounter) for check in blockade.happened("encounter.checked")] == [(8, True)]

    blockade.do("encounter.set", every=0)
    blockade.finish_round()

    assert blockade.happened("encounter.checked") == []
