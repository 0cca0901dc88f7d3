from random import Random

import pytest

from app.rules.core.chat import SLASH_WORDS
from app.rules.engine.event import read_event
from app.rules.refusal import Invalid
from app.views.story import lines_of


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
        ("/roll d6+6 test1", [4], 10),
        ("/roll 1d4 x 100", [3], 300),
        ("/roll 1d4x100 gold", [3], 300),
        ("/roll 2d6*2+1", [3, 5], 17),
        ("/roll 10 × (2d6 - 1)", [3, 5], 70),
        ("/roll 20-(1d6+2)*2", [3], 10),
        ("/roll 1d4 +1 [cloak] +50", [3], 54),
        ("/roll 1d8[fire]+1d6[cold]", [3, 5], 8),
        ("/roll 2d20 kh1", [4, 17], 17),
        ("/roll 2d20kh+5 with advantage", [17, 4], 22),
        ("/roll 2d20KL1", [4, 17], 4),
        ("/roll 4d6k3", [2, 6, 2, 5], 13),
        ("/roll 4d6d1", [1, 6, 2, 5], 13),
        ("/roll 4d6dh2", [1, 6, 2, 5], 3),
        ("/roll 4d6 drop lowest", [1, 6, 2, 5], 13),
        ("/roll 4d6 keep the highest 2", [1, 6, 2, 5], 11),
        ("/roll d%", [100], 100),
        ("/roll 4dFate+2 create advantage", [1, 1, 0, -1], 3),
        ("/roll 4dF+-1", [1, 1, 0, 0], 1),
        ("/roll 4dF--1", [1, 1, 0, 0], 3),
        ("／ｒｏｌｌ　２ｄ６＋１", [3, 5], 9),
        ("/roll 2d6 # Fight +2 is in already", [3, 5], 8),
        ("/roll 1d20 vs DC 15, room B-12", [9], 9),
        ("/roll 1d6 keep watch", [2], 2),
        ("/roll 1d6 x marks the spot", [2], 2),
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
        *("2d6+", "2d6*", "2d6 1d4", "2d6kh3", "1d6+10000", "٢d٦", "9" * 5000 + "d6"),
        *("2d6/2", "2d6 ÷ 2", "2d6²", "1d6*1d6", "1d6*0", "1d6*1.5", "1d6 x 1,000", "1d6 x 100gp", "2d6 5"),
        *("4dF Fight +2", "1d4 (cloak) +50", "1d8 fire + 1d6 cold", "2d6 plus 3", "2d6 gold x 10", "1d6dl1"),
        *("3d6!", "3d6 !", "5d10 >7", "4d6 r1", "4d6 keep 3", "1d20 adv", "1d6\n/roll 1d8", "(1d6"),
        *("(" * 2000 + "1d6" + ")" * 2000, "1d6" + "*999" * 900, "1d6+9" + "*999999" * 700),
    ],
    ids=lambda formula: formula[:12],
)
def test_a_formula_that_could_be_misread_is_refused(camp, formula):
    with camp.refused("invalid", Invalid):
        camp.do("chat.say", text=f"/roll {formula}")


@pytest.mark.parametrize(
    "text", ["I /roll 2d6", "/rolling along", "/r/fate is busy", "/wave", "/me bows", "tea /w milk"]
)
def test_anything_else_is_only_talk(camp, text):
    camp.do("chat.say", text=text)

    assert camp.happened("chat.said")[0].text == text


@pytest.mark.parametrize(
    "word",
    [
        "w",
        "whisper",
        "msg",
        "tell",
        "pm",
        "dm",
        "gm",
        "gmroll",
        "gr",
        "gmr",
        "blindroll",
        "br",
        "selfroll",
        "sr",
        "privateroll",
    ],
)
@pytest.mark.parametrize(
    "line",
    [
        *(
            "/{} Robin the abbot is lying",
            "/{}",
            " \u00a0/{}\t1d8",
            "／{}　Robin",
            "\u200b/{} Robin",
            "/{}1d8",
        ),
        *('/{}"Robin" hush', "Hello\n/{} Robin hush", "/roll 1d6 # luck\r /{} 1d8", "I listen [[/{} 1d6]]"),
    ],
)
def test_a_whisper_or_a_secret_roll_is_never_posted_in_the_open(camp, word, line):
    for spelt in (word, word.upper()):
        try:
            camp.do("chat.say", text=line.format(spelt))
        except Invalid as refusal:
            assert refusal.code == "no_whispers"
        else:
            assert [told.table for told in lines_of(camp.passages[-1])] == [None]

    assert word in SLASH_WORDS


def test_any_scribble_is_thrown_within_its_dice_or_refused(camp):
    scribbler, thrown = Random(1), 0
    pieces = [
        *"0129ddDfF+-−– \t\n*%.x٣²()[]#",
        "kh",
        "dl1",
        "d6",
        "2d6",
        "4dF",
        "+1",
        "100",
        "1000",
        "999999",
    ]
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
