"""What the list of skills to raise says of each (Core, "Skill Columns")."""

import pytest

from app.views.fate.growth import choices
from app.views.viewer import Audience, as_gm
from tests.ferry import Ferry


@pytest.mark.parametrize(
    ("skills", "breaking"),
    [
        ({"Fight": 2, "Will": 1, "Lore": 1}, {"Fight", "Will", "Lore"}),
        # Two Fair already stand on one Average. A new Average mends that, and a Good makes it no worse.
        ({"Fight": 2, "Will": 2, "Lore": 1}, {"Lore"}),
    ],
)
def test_only_a_raise_that_makes_the_columns_worse_is_said_to_break_them(skills, breaking):
    table = Ferry(started=False)
    table.do("character.update", character="Mara", skills=skills)
    table.do("milestone.award", kind="significant")

    offered = dict(choices(as_gm(Audience(table.state, gm=True)), table.id("Mara")).raises)

    assert {rung.skill for rung in offered["Breaks the columns"]} == breaking
