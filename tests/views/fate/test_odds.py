from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from app.views.fate import ladder, odds

SUMS = Counter(map(sum, product((-1, 0, 1), repeat=4)))


@pytest.mark.parametrize("lead", [-9, -2, 0, 1, 5])
@pytest.mark.parametrize("opposed", [False, True])
def test_the_odds_are_those_of_counting_every_throw(lead, opposed):
    counted = Counter()
    for (ours, ways), (theirs, more) in product(SUMS.items(), SUMS.items() if opposed else [(0, 1)]):
        shifts = lead + ours - theirs
        counted["fail" if shifts < 0 else "tie" if not shifts else "succeed" if shifts < 3 else "style"] += (
            ways * more
        )

    found = odds.with_lead(lead, opposed)
    assert found == {outcome: Fraction(counted[outcome], counted.total()) for outcome in found}


def test_the_pages_table_of_odds_runs_from_certain_failure_to_certain_style():
    table = odds.by_lead(opposed=False)

    assert table[len(table) // 2] == "succeed 38% (with style 6%) · tie 23% · fail 38%"
    assert (table[0][-9:], table[-1][:30]) == ("fail 100%", "succeed 100% (with style 100%)")


def test_a_reroll_beats_blank_dice_31_times_in_81():
    assert (odds.to_beat(0), odds.to_beat(4)) == (Fraction(31, 81), 0)


def test_the_ladder():
    assert ", ".join(map(ladder.rung, range(-2, 10))) == (
        "Terrible, Poor, Mediocre, Average, Fair, Good, Great, Superb, Fantastic, Epic, Legendary, "
        "Beyond Legendary"
    )
