from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from app.views.pilgrims import odds

THROWS = [one + other for one, other in product(range(1, 7), repeat=2)]


def test_the_odds_of_the_blockade(blockade):
    blockade.build_the_roll()

    pilgrims, followers = (
        {result: Fraction(chance) * 1296 for result, chance in side["odds"].items()}
        for side in blockade.view()["roll"]["sides"]
    )
    assert pilgrims == {"win": 435, "tie": 140, "lose": 721}
    assert followers == {"win": 721, "tie": 140, "lose": 435}
    assert all(words in blockade.page() for words in ("win 34%", "tie 11%", "lose 56%"))


def test_the_push_button_says_what_the_odds_would_become(blockade):
    blockade.build_the_roll()

    assert "win 44%" in blockade.page("Donna")


@pytest.mark.parametrize("rivals", [[0], [11], [-11], [-10], [2, -1], [0, 0]])
def test_contested_odds_equal_a_count_of_every_throw(rivals):
    count = Counter()
    for own, *others in product(THROWS, repeat=1 + len(rivals)):
        best = max(dice + modifier for dice, modifier in zip(others, rivals, strict=True))
        count[(own > best) - (own < best)] += 1

    assert odds.contested(0, rivals) == odds.Odds(
        *(Fraction(count[sign], count.total()) for sign in (1, 0, -1))
    )


@pytest.mark.parametrize(
    ("modifier", "in_36"), [(0, (6, 15, 15)), (5, (30, 6, 0)), (-3, (0, 6, 30)), (9_999, (36, 0, 0))]
)
def test_uncontested_odds(modifier, in_36):
    assert odds.uncontested(modifier) == odds.Odds(*(Fraction(count, 36) for count in in_36))
