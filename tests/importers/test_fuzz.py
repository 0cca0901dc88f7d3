"""Good files, damaged at random. Each is imported or refused in a sentence, and nothing else happens."""

import json
from collections import Counter
from random import Random

import pytest

from app.importers import roster_out
from app.rules.refusal import Refusal
from tests.importers.fari_files import maren, saved, sheet
from tests.importers.importing import Importing, edited, xlsx

ROUNDS = 250
SCRAPS = [
    *",;:\t\n\r\"'()[]<>-+−0 \0é狼",
    "9" * 30,
    "1e99",
    "grade",
    "load ",
    "Great",
    "(mild)",
    "²",
    "٣",
    "&#0;",
]
ODD_VALUES = [None, True, -1, 1e308, "", "\ud800", "9" * 5000, [], [None], {}, {"label": []}, "+3", "Aspects"]
EVERY_COLUMN = {
    "pilgrims": "Name,Stamina,Slots,Consequences,Visibility,Player\nEl,4,mild,Cut (mild),open,GM\n",
    "fate": (
        "Name,Stress Taken,Tracks,Slots,Full Sheet,Skills,Will\n"
        "El,social 1,social 1 2 (Will),mild 2 (social),yes,Great (+4): Fight,Fair\n"
    ),
}


def scratched(data, dice):
    at = dice.randrange(len(data) // 4, len(data)) if len(data) > 3 else 0
    scrap = dice.choice(SCRAPS).encode() if dice.random() < 0.9 else dice.randbytes(2)
    return data[:at] + scrap + data[at + dice.choice([0, 0, 1, 4]) :]


def muddled(document, dice):
    if isinstance(document, dict | list) and document and dice.random() < 0.93:
        key = dice.choice(list(document) if isinstance(document, dict) else range(len(document)))
        copy = document.copy()
        copy[key] = muddled(document[key], dice)
        return copy
    if isinstance(document, str) and dice.random() < 0.5:
        return scratched(document.encode(errors="replace"), dice).decode(errors="replace")
    return dice.choice(ODD_VALUES)


def survive(ruleset, damage, rounds=ROUNDS):
    dice, ends = Random(1), Counter()
    for _ in range(rounds):
        table = Importing(ruleset)
        try:
            said = table.bring(damage(dice))
        except Refusal as refusal:
            said = [refusal.detail]
            assert table.characters == []
        ends[bool(table.characters)] += 1
        for sentence in said:
            assert sentence.endswith(".") and len(sentence.encode()) < 3000 and "\0" not in sentence
    assert ends[True] and ends[False]


@pytest.mark.parametrize("ruleset", EVERY_COLUMN)
def test_damaged_csv(ruleset):
    good = [roster_out.template(Importing(ruleset).state), EVERY_COLUMN[ruleset].encode()]

    survive(ruleset, lambda dice: scratched(scratched(dice.choice(good), dice), dice))


def test_damaged_workbooks():
    good = xlsx(Party=[["Name", "Stamina", "Traits"], ["El", 4, "Calm +1"], ["Frank", 5]])
    parts = ["xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml", "[Content_Types].xml"]

    def damage(dice):
        if dice.random() < 0.3:
            return scratched(good, dice)
        return edited(good, dice.choice(parts), lambda xml: scratched(xml, dice))

    survive("pilgrims", damage, ROUNDS // 3)


def test_damaged_fari_files():
    def damage(dice):
        document = sheet(*maren(), shape=dice.choice([3, 4, 6]))
        document["pages"] = muddled(muddled(document["pages"], dice), dice)
        return saved(document) if dice.random() < 0.8 else scratched(json.dumps(document).encode(), dice)

    survive("fate", damage)
