from random import Random

import pytest

from app.rules.event import read_event
from app.rules.refusal import Invalid


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("/roll 2d6+1", [3, 5], 9),
        ("/roll 4dF", [1, -1, 0, 1], 1),
        ("  /R D20 - 2", [20], 18),
        ("/roll 2d6 − 1", [1, 1], 1),
        ("/roll 2d6 – 1", [1, 1], 1),
        ("/roll 1d8-1d4+2-5", [8, 3], 2),
        ("/roll 3+1d6 to spot the ambush", [4], 7),
        ("/roll 1d6 – for luck", [4], 4),
    ],
)
def test_loose_dice_add_up(camp, text, faces, total):
    camp.dice.faces = list(faces)
    camp.do("chat.say", text=text)

    (thrown,) = camp.happened("chat.dice_thrown")
    assert ([die.face for die in thrown.dice], thrown.total) == (faces, total)


@pytest.mark.parametrize(
    "formula",
    [
        *("", "5", "d", "2d", "0d6", "1d1", "1d1001", "101d6", "60d6+41d6"),
        *("2d6+", "2d6*2", "2d6 1d4", "2d6kh1", "1d6+10000", "٢d٦", "9" * 5000 + "d6"),
    ],
    ids=lambda formula: formula[:12],
)
def test_a_formula_that_could_be_misread_is_refused(camp, formula):
    with camp.refused("invalid", Invalid):
        camp.do("chat.say", text=f"/roll {formula}")


@pytest.mark.parametrize("text", ["I /roll 2d6", "/rolling along", "/r/fate is busy"])
def test_anything_else_is_only_talk(camp, text):
    camp.do("chat.say", text=text)

    assert camp.happened("chat.said")[0].text == text


def test_any_scribble_is_thrown_within_its_dice_or_refused(camp):
    scribbler, thrown = Random(1), 0
    pieces = [*"0129ddDfF+-−– \t\n*%.x٣²", "d6", "2d6", "4dF", "+1", "100", "1000", "999999"]
    for _ in range(5_000):
        try:
            camp.do("chat.say", text="/roll " + "".join(scribbler.choices(pieces, k=scribbler.randint(1, 6))))
        except Invalid:
            continue
        (event,) = camp.passages.pop().entry.events
        thrown += 1
        assert read_event(event.type, event.to_json()) == event
        assert 1 <= len(event.dice) <= 100
        assert all(
            abs(die.face) <= 1 if die.sides == "F" else 1 <= die.face <= die.sides for die in event.dice
        )
    assert thrown > 100
