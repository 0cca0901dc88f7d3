"""Renaming skills, their roles, and edited lists across a change of preset."""

import pytest

from app.rules.fate import skill_roles, stress, stunts
from app.rules.fate.presets import ACCELERATED, CORE, in_force
from app.rules.refusal import Invalid
from app.views.fate import list_words
from app.views.fate.answering import defend_prompt
from app.views.fate.turn import attacking_skill
from app.views.viewer import Audience, Viewer
from tests.ferry import Ferry


@pytest.fixture
def quay():
    return Ferry(started=False)


def rename(table, **names):
    rows = [{"name": names.get(skill, skill), "was": skill} for skill in in_force(table.state).skills]
    table.do("campaign.customize", skills=rows)


def ratings(table, name):
    return {skill.name: skill.rating for skill in table.sheet(name).skills}


def test_renaming_notice_keeps_the_order_of_turns_and_every_rating(quay):
    rename(quay, Notice="Awareness")
    quay.create("Lookout", None, Awareness=5)
    quay.start(crew=("Deckhand", "Captain", "Lookout"))

    assert quay.order == ["Lookout", "Mara", "Oswin", "Captain", "Deckhand"]
    assert ratings(quay, "Mara") == {"Awareness": 4, "Fight": 3, "Athletics": 2}


def test_a_plain_list_renames_a_skill_that_has_a_role_and_no_other(quay):
    quay.create("Pilot", None, Notice=5, Drive=2)
    names = {"Notice": "Awareness", "Drive": "Sail"}
    quay.do("campaign.customize", skills=[names.get(skill, skill) for skill in CORE.skills])

    assert ratings(quay, "Pilot") == {"Awareness": 5, "Drive": 2}
    assert in_force(quay.state).order["physical"] == ("Awareness", "Athletics", "Physique")


def test_a_wholly_new_plain_list_renames_nothing():
    table = Ferry(started=False, preset="accelerated")
    table.create("Pilot", None, Quick=3)
    table.do("campaign.customize", skills=list("ABCDEF"))

    assert ratings(table, "Pilot") == {"Quick": 3}


def test_a_renamed_skill_still_adds_boxes_to_the_campaigns_tracks_and_to_a_characters_own(quay):
    own = [{"name": "hull", "boxes": [1], "skill": "physique"}]
    quay.do("character.create", name="Golem", skills={"PHYSIQUE": 3}, tracks=own)
    rename(quay, Physique="Brawn", Will="Nerve")

    assert quay.tracks("Captain") == {"physical": [1, 2, 3], "mental": [1, 2]}
    assert quay.tracks("Oswin") == {"physical": [1, 2], "mental": [1, 2, 3, 4]}
    assert quay.tracks("Golem") == {"hull": [1, 2, 3]}


def test_a_form_that_renames_a_skill_may_still_name_it_the_old_way_in_tracks_and_roles(quay):
    quay.do(
        "campaign.customize",
        skills=[{"name": "Brawn", "was": "Physique"}, "Fight"],
        tracks=[{"name": "body", "was": "physical", "boxes": [1], "skill": "Physique"}],
        skill_roles={"physical_order": ["Physique", "Fight"]},
    )
    quay.start()

    assert quay.tracks("Captain") == {"body": [1, 2]}
    assert stress.called(quay.state, quay.id("Captain"), "physical") == "body"
    assert quay.order == ["Captain", "Mara", "Oswin", "Deckhand"]


def test_a_renaming_reaches_tied_stunts_templates_calls_and_ready_made_mobs(quay):
    stunt = {"name": "Fight", "bonus": 2, "skills": ["Fight"]}
    quay.do("character.update", character="Mara", stunts=[stunt])
    quay.do("template.add", name="Duellist", sheet={"skills": {"fight": 3}, "stunts": [stunt]})
    quay.do("call.roll", characters=[quay.id("Oswin")], skill="Fight", difficulty=1)
    rename(quay, Fight="Fencing")
    quay.do("mob.add", kind="toughs")

    (template,), (call,) = quay.state.play.templates.values(), quay.state.play.calls.values()
    assert [tie.skills for tie in stunts.ties_of(quay.state, quay.id("Mara")).values()] == [("Fencing",)]
    assert quay.sheet("Mara").stunts[0].name == "Fight"
    assert template.fields == {"skills": {"Fencing": 3}, "stunts": [stunt | {"skills": ["Fencing"]}]}
    assert call.tasks[0].skill == "Fencing"
    assert ratings(quay, "Toughs") == {"Fencing": 1, "Athletics": 1}


def test_two_skills_can_trade_names(quay):
    rename(quay, Notice="Fight", Fight="Notice")

    assert ratings(quay, "Mara") == {"Fight": 4, "Notice": 3, "Athletics": 2}
    assert in_force(quay.state).order["physical"][0] == "Fight"
    assert in_force(quay.state).attacks["physical"] == ("Notice", "Shoot")


def test_a_renaming_that_would_merge_two_ratings_is_refused(quay):
    quay.create("Pilot", None, Notice=1, Sail=3)

    with pytest.raises(Invalid, match="Pilot has ratings in both Notice and Sail"):
        rename(quay, Notice="Sail")


@pytest.mark.parametrize("back", ["rename", "reset", "undo"])
def test_a_renaming_can_be_taken_back(quay, back):
    before = quay.state.own
    rename(quay, Notice="Awareness")
    if back == "rename":
        rename(quay, Awareness="Notice")
    else:
        quay.do("undo") if back == "undo" else quay.do("campaign.customize", reset=True)

    assert quay.state.own == before


def test_an_attack_and_a_defense_start_on_the_skills_in_those_roles():
    ferry = Ferry()
    rename(ferry, Fight="Fencing", Athletics="Footwork")
    assert attacking_skill(ferry.state, ferry.id("Mara")) == "Fencing"

    ferry.do(
        "campaign.customize", skill_roles={"physical_attack": ["Footwork"], "physical_defense": ["Will"]}
    )
    assert attacking_skill(ferry.state, ferry.id("Mara")) == "Footwork"

    ferry.pass_to("Captain")
    ferry.do("roll.declare", character="Captain", action="attack", skill="Fencing", target="Oswin")
    ben = Viewer(Audience(ferry.state, gm=False), ferry.state.table.seats["ben"])
    prompt = defend_prompt(ben, ferry.state.own.roll, ferry.id("Oswin"))
    assert [choice.label for choice in prompt.skills if choice.style == "primary"] == ["Will +3"]


def test_a_role_with_no_skill_is_said(quay):
    assert list(list_words.gaps(quay.state)) == []

    skills = [skill for skill in CORE.skills if skill not in ("Notice", "Will")]
    quay.do("campaign.customize", skills=skills, skill_roles={"mental_order": []})

    assert list(list_words.gaps(quay.state)) == [
        "Physical order: Notice is not on the skill list, so only older sheets count it.",
        "Mental order: no skill has this role, so players' characters go first.",
        "Mental defense: no skill has this role, since Will is not on the skill list.",
        "More mental boxes: no skill has this role, since Will is not on the skill list.",
    ]


def test_new_names_follow_the_campaign_into_a_preset_with_the_same_skills(quay):
    rename(quay, Notice="Awareness")
    quay.do("campaign.update", settings={"preset": "condensed"})

    assert {"Academics", "Awareness"} <= set(in_force(quay.state).skills)
    assert skill_roles.called(quay.state, "Notice") == "Awareness"


def test_a_program_that_does_not_choose_keeps_its_lists_and_the_log_says_so(quay):
    quay.do("campaign.customize", skills=["Sail"])
    quay.do("campaign.update", settings={"preset": "accelerated"})

    assert in_force(quay.state).skills == ("Sail",)
    assert quay.passages[-1].entry.events[-1].lists == ("skills",)


def test_lists_that_are_set_aside_come_back_with_their_preset(quay):
    quay.do("campaign.customize", skills=["Sail"], skill_roles={"physical_order": ["Sail"]})
    edited = in_force(quay.state)

    quay.do("campaign.update", settings={"preset": "accelerated"}, lists="preset")
    assert in_force(quay.state) == ACCELERATED

    quay.do("campaign.update", settings={"preset": "core"})
    assert in_force(quay.state) == edited
