"""A player's own edit is never refused. The GM is told of what no milestone covers."""

import pytest

from tests.growing import ASPECTS, PYRAMID, STUNTS, Party, named

FOURTH = named([*STUNTS, "Fourth"])


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        ({"skills": PYRAMID | {"Fight": 4}}, ["Fight +2 → +4"]),
        ({"skills": PYRAMID | {"Drive": 1}}, ["Drive +0 → +1"]),
        ({"skills": PYRAMID | {"Lore": 0, "Drive": 1}}, ["Lore +1 → +0", "Drive +0 → +1"]),
        ({"refresh": 5}, ["refresh 3 → 5"]),
        ({"aspects": ["Queen", *ASPECTS[1:]]}, ["aspect “Harbour thief” → “Queen”"]),
        ({"aspects": [*ASPECTS, "Sixth"]}, ["aspect “Sixth” added"]),
        ({"stunts": named(STUNTS[1:])}, ["stunt “Second storey” removed"]),
        ({"stunts": FOURTH, "refresh": 2}, ["stunt “Fourth” added", "refresh 3 → 2"]),
        (
            {"stunts": [{"name": STUNTS[0], "bonus": 4}, *named(STUNTS[1:])]},
            ["stunt “Second storey”: nothing → +4"],
        ),
        ({"notes": "Tired", "name": "Ines", "stress": {"physical": [True]}}, []),
        ({"skills": dict(reversed(PYRAMID.items())) | {"Drive": 0}, "aspects": ASPECTS[::-1]}, []),
        ({"by": "GM", "skills": PYRAMID | {"Fight": 4}}, []),
    ],
)
def test_what_the_gm_is_told(edit, told):
    party = Party()

    party.edit(**edit)

    assert party.reported == told


def test_edits_add_up_from_first_to_last_and_one_put_back_drops_out():
    party = Party()

    party.edit(skills=PYRAMID | {"Fight": 3, "Lore": 2}, aspects=["Queen", *ASPECTS[1:]], refresh=4)
    party.edit(skills=PYRAMID | {"Fight": 5}, aspects=["Empress", *ASPECTS[1:]], refresh=3)
    assert party.reported == ["Fight +2 → +5", "aspect “Harbour thief” → “Empress”"]

    party.edit(skills=PYRAMID, aspects=ASPECTS)
    assert party.state.own.unearned == {}


def test_a_dismissed_notice_leaves_the_sheet_and_the_next_starts_from_there():
    party = Party()
    party.edit(refresh=4)

    party.do("edits.dismiss", character="Ines")
    assert (party.reported, party.ines.refresh) == ([], 4)

    party.edit(refresh=5)
    assert party.reported == ["refresh 4 → 5"]


@pytest.mark.parametrize(
    "enter_play",
    [
        lambda party: party.do("session.start"),
        lambda party: party.attempt("overcome", 1, character="Ines"),
        lambda party: party.start(passengers=("Ines",)),
        lambda party: party.award("minor"),
    ],
)
def test_nothing_is_told_until_the_character_is_in_play(enter_play):
    party = Party(in_play=False)
    party.edit(refresh=4)
    assert party.reported == []

    enter_play(party)
    party.edit(refresh=5)

    assert party.reported == ["refresh 4 → 5"]


@pytest.mark.parametrize(
    ("greats", "told"),
    [(4, ["Drive +0 → +2"]), (5, ["Shoot +0 → +3", "Drive +0 → +2"])],  # 16 and 20 of the 20 points
)
def test_an_empty_slot_is_not_free_once_its_points_are_spent_elsewhere(greats, told):
    skills = dict.fromkeys(list(PYRAMID)[:greats], 4)
    party = Party(skills=skills)

    party.edit(skills=skills | {"Shoot": 3, "Drive": 2})

    assert party.reported == told


def test_blanks_are_filled_in_during_play():
    party = Party(aspects=ASPECTS[:2], skills={"Burglary": 4}, stunts=[])

    party.edit(aspects=ASPECTS, skills={"Burglary": 4, "Stealth": 3, "Fight": 4}, stunts=named(STUNTS))

    assert party.reported == ["Fight +0 → +4"]


@pytest.mark.parametrize(
    ("edit", "options", "points", "told"),
    [
        ({"skills": PYRAMID | {"Drive": 1}}, ["change", "high_concept", "stunt"], 0, []),
        ({"skills": PYRAMID | {"Drive": 2}}, ["change", "high_concept", "stunt"], 1, ["Drive +0 → +2"]),
        ({"skills": PYRAMID | {"Deceive": 3, "Rapport": 2, "Drive": 1}}, ["high_concept", "stunt"], 0, []),
        ({"aspects": ["Queen", "Free", *ASPECTS[2:]]}, ["stunt"], 1, []),
        ({"stunts": FOURTH, "refresh": 3}, ["change", "high_concept"], 1, []),
        ({"stunts": FOURTH}, ["change", "high_concept", "stunt"], 1, ["stunt “Fourth” added"]),
        ({"stunts": named([*STUNTS, "Fourth", "Fifth"]), "refresh": 2}, ["high_concept"], 1, []),
        (
            {"aspects": [ASPECTS[0], "Free", *ASPECTS[2:]], "stunts": named(["Other", *STUNTS[1:]])},
            ["high_concept", "stunt"],
            1,
            ["stunt “Second storey” → “Other”"],
        ),
    ],
)
def test_an_edit_uses_a_major_milestone_as_far_as_it_goes(edit, options, points, told):
    party, by_the_gm = Party(), Party()
    party.award("major")
    by_the_gm.award("major")

    party.edit(**edit)
    by_the_gm.edit(by="GM", **edit)

    assert (party.options, party.growth.skill_points, party.reported) == (options, points, told)
    assert party.ines == by_the_gm.ines
