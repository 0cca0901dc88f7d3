import csv
import io

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from app.importers import roster_out
from app.importers.rosters import ROSTERS
from app.rules.fate.milestones import GrowthForm
from app.rules.fate.stunts import ACTIONS
from app.rules.rulesets import RULESETS
from app.rules.values import match_key
from tests.importers.importing import Importing

PIECES = [
    *"ab2 ;,:\"'()[]=+-−@•*|\u00a0é",
    "e\u0301",
    "grade 1",
    "load",
    "stowed",
    "Total",
    "Good",
    "skills",
    "Name",
    "Weapon:2",
    "none",
    " or ",
    " with ",
    "+2 to attack with Fight",
    "狼",
    "🐺",
]
names = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).filter(str.strip)
texts = st.lists(st.sampled_from([*PIECES, "\n", "\r\n", "\t"]), max_size=8).map("".join)


def some(**fields):
    return st.lists(st.fixed_dictionaries(fields), max_size=3)


def _skill_key(skill):
    return match_key(skill[0].strip())


COMMON = {
    "name": names,
    "notes": texts,
    "gm_notes": texts,
    "seat": st.sampled_from([None, "ann"]),
    "claimable": st.booleans(),
    "visibility": st.sampled_from(["open", "veiled", "hidden"]),
    "consequences": some(name=names, severity=st.sampled_from(["mild", "severe"])),
}
SHEETS = {
    "pilgrims": {
        "stamina": st.integers(0, 5),
        "max_stamina": st.integers(5, 9999),
        "fate_points": st.integers(-3, 3),
        "traits": some(name=names, grade=st.sampled_from([-5, -1, 2])),
        "items": some(
            name=names,
            grade=st.integers(-5, 5),
            load=st.integers(0, 3),
            **dict.fromkeys(["stowed", "ammunition", "empty"], st.booleans()),
        ),
    },
    "fate": {
        "refresh": st.integers(0, 5),
        "aspects": st.lists(names, max_size=3),
        "skills": st.lists(st.tuples(names, st.integers(-2, 8)), max_size=3, unique_by=_skill_key).map(dict),
        "stunts": some(
            name=names,
            text=texts,
            bonus=st.integers(-1, 2),
            skills=st.lists(names, max_size=2),
            actions=st.lists(st.sampled_from(ACTIONS), max_size=2),
        ),
        "weapon": st.integers(0, 2),
        "armor": st.integers(0, 2),
        "gear": some(
            name=names,
            weapon=st.integers(0, 2),
            armor=st.integers(0, 2),
            harm=st.sampled_from(["physical", "mental", "any"]),
            in_use=st.booleans(),
        ),
        "mob": st.none() | st.fixed_dictionaries({"count": st.integers(1, 5), "boxes": st.integers(0, 2)}),
        "growth": st.fixed_dictionaries(dict.fromkeys(GrowthForm.model_fields, st.integers(0, 2))),
        "stress": st.fixed_dictionaries({"physical": st.lists(st.booleans(), max_size=2)}),
        "extreme_used": st.booleans(),
        "full_sheet": st.booleans(),
        "tracks": st.none()
        | names.map(
            lambda name: [
                {"name": "physical", "boxes": [1, 1], "skill": name},
                {"name": name, "boxes": [], "lasting": True},
            ]
        ),
        "slots": st.none() | some(severity=names, absorbs=st.integers(1, 8), track=st.none() | names),
    },
}


def seated(ruleset):
    table = Importing(ruleset)
    table.seat("Ann")
    return table


@pytest.mark.parametrize("ruleset", RULESETS)
@settings(derandomize=True, deadline=None, max_examples=60, phases=[Phase.generate])
@given(data=st.data())
def test_the_roster_imports_again_whatever_its_names_hold(ruleset, data):
    old, new = seated(ruleset), seated(ruleset)
    for fields in data.draw(
        st.lists(st.fixed_dictionaries(COMMON | SHEETS[ruleset]), min_size=1, max_size=2)
    ):
        old.do("character.create", **fields)

    new.bring(old.roster())

    assert new.characters == old.characters


def test_it_imports_again_after_a_spreadsheet_has_saved_it_in_its_own_way():
    old, new = Importing(), Importing()
    old.do("character.create", name="=Zoë", stamina=7, traits=[{"name": "Hit; run", "grade": 2}])
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows(csv.reader(old.roster().decode("utf-8-sig").splitlines()))

    new.bring(saved.getvalue().encode("cp1252"))

    assert new.characters == old.characters


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_template_imports_as_it_is(ruleset):
    table = Importing(ruleset)

    assert table.bring(roster_out.template(table.state)) == []
    assert len(table.characters) == 2


def test_every_ruleset_has_its_columns():
    assert ROSTERS.keys() == RULESETS.keys()
