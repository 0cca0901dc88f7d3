from app.views.fate.ladder import verdict, verdict_in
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


def test_a_failed_advantage_promises_a_free_invoke_only_where_someone_can_have_it():
    def at_a_cost(character):
        ferry = Ferry(started=False)
        ferry.attempt("advantage", -2, character, aspect="Smoke")
        return verdict_in(ferry.state, ferry.state.own.last_roll.but(choice="cost"))

    assert at_a_cost("Mara") == "Failure: the opposition gets a free invoke on Smoke"
    assert at_a_cost("Captain") == "Failure: Smoke, with nothing gained"
