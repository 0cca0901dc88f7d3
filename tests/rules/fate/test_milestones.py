"""Core's "Advancement and Change", Condensed's "Advancement" and Accelerated's "Milestones"."""

import pytest

from app.rules.fate import milestones
from app.rules.fate.growth_state import Growth
from app.rules.fate.limits import MILESTONES
from app.rules.refusal import AgainstRules, Forbidden, Invalid
from tests.ferry import Ferry
from tests.growing import APPROACHES, ASPECTS, PYRAMID, Party


@pytest.mark.parametrize(
    ("preset", "award", "points", "refresh", "options"),
    [
        ("core", {"kind": "minor"}, 0, 3, ["change"]),
        ("core", {"kind": "significant"}, 1, 3, ["change"]),
        ("core", {"kind": "major"}, 1, 4, ["change", "high_concept", "stunt"]),
        ("accelerated", {"kind": "minor"}, 0, 3, ["change"]),
        ("accelerated", {"kind": "significant"}, 1, 3, ["change"]),
        ("accelerated", {"kind": "major"}, 1, 4, ["change", "high_concept", "stunt"]),
        ("condensed", {"kind": "minor"}, 0, 3, ["change"]),
        ("condensed", {"kind": "major"}, 1, 3, ["change", "high_concept"]),
        ("condensed", {"kind": "major", "extra_skill_point": True}, 2, 3, ["change", "high_concept"]),
        ("condensed", {"kind": "major", "extra_refresh": True}, 1, 4, ["change", "high_concept", "stunt"]),
    ],
)
def test_what_each_milestone_brings(preset, award, points, refresh, options):
    party = Party(preset)

    party.do("milestone.award", **award)

    assert (party.growth.skill_points, party.ines.refresh, party.options) == (points, refresh, options)
    assert party.fate_points("Ines") == (3,)


@pytest.mark.parametrize(
    ("preset", "award"),
    [
        ("condensed", {"kind": "significant"}),
        ("condensed", {"kind": "minor", "extra_refresh": True}),
        ("core", {"kind": "major", "extra_skill_point": True}),
    ],
)
def test_a_milestone_from_another_book_is_refused(preset, award):
    with pytest.raises(Invalid):
        Party(preset).do("milestone.award", **award)


def test_it_goes_to_every_players_character_or_to_those_named_and_holds_nothing_up():
    party = Party()
    party.start()
    waiting, step = party.waiting, party.state.step

    party.award("minor")
    party.do("milestone.award", kind="minor", characters=party.id(["Mara", "Mara"]))

    owed = [len(milestones.owed(party.state, party.id(name))) for name in ("Mara", "Ines", "Captain")]
    assert owed == [2, 1, 0]
    assert (party.waiting, party.state.step) == (waiting, step)


def test_only_the_gm_awards_and_only_its_player_chooses():
    party = Party()
    party.award("significant")

    with pytest.raises(Forbidden):
        party.do("milestone.award", by="Cy", kind="major")
    with pytest.raises(Forbidden):
        party.choose("raise", by="Ana", skill="Lore")
    with pytest.raises(AgainstRules):
        party.do("milestone.award", kind="major", characters=[])


def test_a_minor_milestone_is_one_change_and_only_one():
    party = Party()
    party.award("minor")

    party.choose("swap", skill="deceive", other="Rapport")

    assert party.skills == PYRAMID | {"Deceive": 3, "Rapport": 2}
    with pytest.raises(AgainstRules, match="no milestone left"):
        party.rename("Owes the Guild", "Free of the Guild")


def test_a_skill_from_off_the_sheet_replaces_only_an_average_one():
    party = Party()
    party.award("minor")

    with pytest.raises(AgainstRules, match="Average"):
        party.choose("swap", skill="Deceive", other="Drive")
    party.choose("swap", skill="Drive", other="Lore")

    assert (party.skills["Drive"], "Lore" in party.skills) == (1, False)


def test_any_two_approaches_swap():
    party = Party("accelerated")
    party.award("minor")

    party.choose("swap", skill="Clever", other="Forceful")

    assert (APPROACHES["Clever"], party.ines.rating("Forceful"), party.ines.rating("Clever")) == (3, 3, 0)


def test_the_high_concept_waits_for_a_major_milestone_where_it_comes_on_top():
    party = Party()
    party.award("significant")
    with pytest.raises(AgainstRules):
        party.rename("Harbour thief", "Harbour master")
    party.choose("pass")
    party.award("major")

    party.rename("Harbour thief", "Harbour master")
    party.rename("Owes the Guild", "Runs the Guild")

    assert [one.name for one in party.ines.aspects[:2]] == ["Harbour master", "Runs the Guild"]
    assert (party.options, party.growth.skill_points) == (["stunt"], 2)


def test_a_fourth_stunt_costs_refresh_which_stops_at_one():
    party = Party()
    party.award("minor", "minor", "minor")

    party.choose("stunt", stunt={"name": "Fourth"})
    party.choose("stunt", stunt={"name": "Fifth"})

    assert (len(party.ines.stunts), party.ines.refresh) == (5, 1)
    with pytest.raises(AgainstRules, match="below 1"):
        party.choose("stunt", stunt={"name": "Sixth"})


def test_a_major_milestones_refresh_buys_a_stunt_and_leaves_the_change():
    party = Party()
    party.award("major")

    party.choose("stunt", stunt={"name": "Demon-Slayer", "bonus": 2})

    assert (party.ines.refresh, party.options) == (3, ["change", "high_concept"])


@pytest.mark.parametrize(("preset", "left"), [("core", ["change"]), ("accelerated", [])])
def test_a_second_stunt_is_free_and_only_accelerated_makes_it_the_change(preset, left):
    party = Party(preset, stunts=["First"])
    party.award("minor")

    party.choose("stunt", stunt={"name": "Second"})

    assert (party.ines.refresh, party.options) == (3, left)


def test_an_exchanged_stunt_keeps_nothing_of_the_old_one():
    party = Party()
    party.edit(by="GM", stunts=[{"name": "Knives", "text": "Sharp", "bonus": 2, "skills": ["Fight"]}])
    party.award("minor")

    party.choose("stunt", stunt={"name": "Locks"}, replaces=party.ines.stunts[0].id)

    assert [(one.name, one.text, one.bonus) for one in party.ines.stunts] == [("Locks", "", 0)]
    assert (party.ines.refresh, party.state.own.stunt_ties) == (3, {})


def test_saved_points_are_spent_together_as_ruth_does():
    party = Party("condensed")
    party.award("major", "major")
    party.choose("pass")

    party.choose("raise", skill="Lore")
    party.choose("raise", skill="Empathy")

    assert party.skills == PYRAMID | {"Lore": 2, "Empathy": 1}
    assert party.growth == Growth(skill_points=0, skill_points_spent=2)
    with pytest.raises(AgainstRules, match="too few"):
        party.choose("raise", skill="Lore")


def test_the_cap_rises_again_only_once_someone_has_passed_it():
    party = Party()
    party.award("major", "major")
    assert party.growth.cap_raised == 1

    party.choose("raise", skill="Burglary")
    party.award("major")

    assert (party.skills["Burglary"], party.growth.cap_raised) == (5, 2)
    assert milestones.growth(party.state, party.id("Mara")).cap_raised == 2


def test_the_oldest_choices_lapse_past_the_limit_and_their_points_do_not():
    party = Party()

    party.award("major", *["significant"] * MILESTONES)

    assert (party.options, party.growth.skill_points) == (["change"] * MILESTONES, MILESTONES + 1)


def test_an_undo_takes_back_a_choice_and_then_the_award():
    party = Party()
    party.award("major")
    party.choose("raise", skill="Drive")

    party.do("undo")
    assert (party.skills, party.growth.skill_points) == (PYRAMID, 1)
    party.do("undo")
    assert (party.growth, party.ines.refresh, party.options) == (Growth(), 3, [])


def test_the_gm_sets_the_counts_a_player_may_echo_them_and_a_copy_has_them():
    party = Party()

    party.edit(by="GM", growth={"skill_points": 2, "refresh_earned": 1})
    party.edit(growth=vars(party.growth))
    party.do("character.copy", character="Ines")

    assert list(party.state.own.growth.values()) == [Growth(skill_points=2, refresh_earned=1)] * 2
    with pytest.raises(Forbidden):
        party.edit(growth={"skill_points": 3})


def test_a_player_chooses_during_a_pause():
    party = Party()
    party.award("significant")
    party.do("pause.call")

    party.choose("raise", skill="Drive")

    assert party.skills["Drive"] == 1


def test_an_extreme_consequence_is_not_renamed_before_a_major_milestone():
    party = Party()
    party.do("campaign.update", settings={"extreme_consequences": True})
    party.start(passengers=("Ines",))
    party.pass_to("Captain")
    party.hit(5, "Captain", "Ines")
    party.do("harm.take", character="Ines", extreme={"name": "One eye", "replaces": party.ines.aspects[2].id})
    party.award("significant")

    with pytest.raises(AgainstRules):
        party.rename("One eye", "Two eyes")
    party.edit(aspects=[*ASPECTS[:2], "Two eyes", *ASPECTS[3:]])

    assert (party.options, party.reported) == (["change"], ["aspect “One eye” → “Two eyes”"])


def test_an_approach_that_is_swapped_down_to_mediocre_stays_on_the_sheet():
    table = Ferry(started=False, preset="accelerated")
    table.do("character.update", by="GM", character="Mara", skills={"Quick": 1, "Sneaky": 0})
    table.do("milestone.award", kind="minor")

    table.do("milestone.swap", character="Mara", skill="Quick", other="Sneaky")

    assert [(one.name, one.rating) for one in table.sheet("Mara").skills] == [("Quick", 0), ("Sneaky", 1)]
