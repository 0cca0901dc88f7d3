import pytest

from app.rules.refusal import Invalid
from tests.playing import Playing


def test_a_new_character_can_bring_consequences_along():
    table = Playing()
    table.seat("Ann")
    hurt = [{"name": "Sprained ankle", "severity": "mild"}]

    donna = table.do("character.create", by="Ann", name="Donna", stamina=7, consequences=hurt)

    [consequence] = table.state.play.characters[donna].consequences
    assert (consequence.name, consequence.severity) == ("Sprained ankle", "mild")


def test_but_only_of_a_severity_that_the_game_has():
    hurt = [{"name": "Sprained ankle", "severity": "dire"}]

    with pytest.raises(Invalid, match="mild, moderate, severe"):
        Playing().do("character.create", name="Donna", stamina=7, consequences=hurt)
