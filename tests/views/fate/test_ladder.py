from app.views.fate.ladder import verdict
from tests.ferry import Ferry


def test_a_botched_attack_promises_a_boost_only_where_there_is_a_defender():
    defended, passive = Ferry(), Ferry()
    defended.roll("attack", -3, "Mara", "Captain")
    passive.attempt("attack", -3)

    assert verdict(defended.state.own.last_roll) == "Failure: no harm, and a boost for the defender"
    assert verdict(passive.state.own.last_roll) == "Failure: no harm"


def test_a_hit_of_eight_shifts_takes_an():
    ferry = Ferry()
    ferry.roll("attack", 8, "Mara", "Captain")

    assert verdict(ferry.state.own.last_roll) == "Success with style: an 8-shift hit"
