import pytest

from tests.api import Campaign
from tests.calling import heard, latest, view
from tests.ferry import Ferry, dice
from tests.recovering import dues, refusal, sheet, treat, wound


def calm(preset="core", **settings):
    return Ferry(started=False, preset=preset, **{"healing": True} | settings)


def tick(table, consequence, healing=True):
    table.do("consequence.update", character="Mara", consequence=consequence, healing=healing)


@pytest.mark.parametrize("preset", ["core", "condensed"])
@pytest.mark.parametrize(
    ("severity", "healer", "difficulty"),
    [
        *[("mild", "Oswin", 2), ("moderate", "Oswin", 4), ("severe", "Oswin", 6)],
        *[("mild", "Mara", 4), ("moderate", "Mara", 6), ("severe", "Mara", 8)],
    ],
)
def test_treatment_is_as_hard_as_the_slot_is_large_and_two_more_on_oneself(
    preset, severity, healer, difficulty
):
    table = calm(preset)
    table.do(
        "consequence.treat", character="Mara", consequence=wound(table, severity), healer=table.id(healer)
    )

    assert (latest(table).tasks[0].difficulty, table.waiting) == (difficulty, [(healer, "call")])


@pytest.mark.parametrize(
    ("total", "ready", "due"),
    [(5, {}, "next_session"), (4, {}, "next_session"), (3, {}, None), (3, {"cost": True}, "next_session")],
)
def test_a_success_a_tie_or_a_cost_starts_the_healing(total, ready, due):
    table = calm()
    treat(table, wound(table, "moderate"), total, **ready)

    assert dues(table) == {"Cut": due}
    assert sheet(table)["consequences"][0]["healing"] is bool(due)
    assert ("moderate", None) not in table.free_slots("Mara")


def test_so_does_a_cost_that_is_taken_afterwards():
    table = calm(points=0)
    treat(table, wound(table, "mild"), 1)
    assert dues(table) == {"Cut": None}

    table.do("call.cost", character="Oswin", roll=latest(table).answers[0].id)

    assert "Mara's Cut is treated, and clears when the next scene ends." in heard(table)


def test_success_invites_a_new_name_once():
    table = calm()
    leg = wound(table, "severe", "Broken Leg")
    treat(table, leg)

    def invited(seat):
        return any(move["command"]["type"] == "consequence.rename" for move in view(table, seat)["moves"])

    assert (invited("ana"), invited("ben")) == (True, False)
    table.do("consequence.rename", character="Mara", consequence=leg, name="Stuck in a Cast")
    assert (dues(table), invited("ana")) == ({"Stuck in a Cast": "second_milestone"}, False)
    assert refusal(table, "consequence.rename", character="Mara", consequence=leg) == "not_asked"


def test_who_may_treat_and_when():
    table = calm()
    cut = {"character": "Mara", "consequence": wound(table, "mild")}
    assert refusal(table, "consequence.treat", by="Ben", **cut) == "not_yours"
    table.do("consequence.treat", by="Ben", healer=table.id("Oswin"), **cut)
    assert refusal(table, "consequence.treat", **cut) == "untreatable"
    table.do("call.decline", character="Oswin")

    table.start()
    assert refusal(table, "consequence.treat", **cut) == "conflict_running"
    table.do("consequence.treat", by="GM", **cut)
    assert ("Mara", "call") in table.waiting


def test_a_consequence_that_is_cleared_during_its_treatment_stays_cleared():
    table = calm(points=0)
    cut = {"character": "Mara", "consequence": wound(table, "mild")}
    table.do("consequence.treat", skill="Notice", **cut)
    table.do("consequence.clear", **cut)
    table.dice.faces = dice(4)
    table.do("call.answer", character="Mara")

    assert (dues(table), table.state.own.to_rename) == ({}, ())


@pytest.mark.parametrize("preset", ["core", "condensed"])
def test_a_mild_one_needs_a_whole_scene_and_the_gap_between_two_is_none(preset):
    table = calm(preset)
    table.do("scene.start", name="The inn")
    cut = wound(table, "mild")
    table.do("aspect.grant", aspect=cut)
    treat(table, cut)
    table.do("rest")
    table.do("scene.end")
    table.do("scene.start", name="The road")
    table.start()
    table.do("conflict.end")
    assert dues(table) == {"Cut": "this_scene"}

    table.do("scene.start", name="The gate")

    assert "Mara's mild consequence has healed: Cut." in heard(table)
    assert (dues(table), table.state.own.free_invokes) == ({}, {})
    table.do("undo")
    assert dues(table) == {"Cut": "this_scene"}


def test_where_scenes_have_no_names_the_next_conflict_is_one():
    table = calm()
    treat(table, wound(table, "mild"))
    table.start()
    assert dues(table) == {"Cut": "this_scene"}
    table.do("conflict.end")
    assert dues(table) == {}


@pytest.mark.parametrize("preset", ["core", "condensed"])
def test_a_moderate_one_needs_a_whole_game_session(preset):
    table = calm(preset)
    table.do("session.start")
    treat(table, wound(table, "moderate"))
    wound(table, "mild", "Untreated")
    table.do("session.start")
    table.do("scene.end")
    assert dues(table) == {"Cut": "this_session", "Untreated": None}
    table.do("session.start")
    assert dues(table) == {"Untreated": None}


def test_in_core_a_severe_one_needs_a_whole_scenario():
    table = calm()
    treat(table, wound(table, "severe"))
    for kind in ("minor", "significant", "minor"):
        table.do("milestone.award", kind=kind)
    table.do("milestone.award", kind="major", characters=table.id(["Oswin"]))
    assert dues(table) == {"Cut": "milestone"}
    table.do("milestone.award", kind="major")
    assert dues(table) == {}


@pytest.mark.parametrize(
    ("preset", "kind", "moderate", "severe"),
    [
        ("core", "minor", "next_session", None),
        ("core", "significant", "next_session", "milestone"),
        ("condensed", "minor", None, None),
        ("condensed", "major", "next_session", "milestone"),
    ],
)
def test_milestones_start_what_is_untreated(preset, kind, moderate, severe):
    table = calm(preset)
    for severity in ("mild", "moderate", "severe"):
        wound(table, severity, severity)
    table.do("milestone.award", kind=kind)

    assert dues(table) == {"mild": None, "moderate": moderate, "severe": severe}


def test_condenseds_major_milestone_clears_what_is_in_recovery():
    table = calm("condensed")
    treat(table, wound(table, "moderate"))
    treat(table, wound(table, "severe", "Gash"))
    table.do("milestone.award", kind="minor")
    assert len(dues(table)) == 2
    table.do("milestone.award", kind="major")
    assert dues(table) == {}


def test_accelerated_heals_with_no_roll():
    table = calm("accelerated")
    table.do("session.start")
    for severity in ("mild", "moderate", "severe"):
        wound(table, severity, severity)
    table.do("scene.end")
    table.do("milestone.award", kind="significant")
    assert list(dues(table)) == ["moderate", "severe"]  # neither has been around for two sessions

    table.do("session.start")
    table.do("milestone.award", kind="minor")
    assert list(dues(table)) == ["severe"]
    table.do("milestone.award", kind="significant")
    wound(table, "mild")
    table.do("rest")
    assert dues(table) == {}


def test_accelerated_treats_with_no_roll():
    table = calm("accelerated", healing=False)
    table.do("consequence.treat", character="Mara", consequence=wound(table, "mild"))

    assert (dues(table), table.waiting) == ({"Cut": "this_scene"}, [])


def pass_the_time(table):
    for _ in range(2):
        table.do("scene.end")
        table.do("session.start")
        table.do("milestone.award", kind="major")


@pytest.mark.parametrize("preset", ["core", "condensed", "accelerated"])
def test_by_default_a_tick_heals_nothing_until_the_setting_changes(preset):
    table = Ferry(started=False, preset=preset)
    for severity in ("mild", "moderate", "severe"):
        tick(table, wound(table, severity, severity))
    pass_the_time(table)
    assert dues(table) == {"mild": None, "moderate": None, "severe": None}

    table.do("campaign.update", settings={"healing": True})
    pass_the_time(table)
    assert dues(table) == {}


def test_switching_off_stops_all_but_what_was_treated():
    table = calm()
    tick(table, wound(table, "mild", "Ticked"))
    treat(table, wound(table, "moderate"))
    table.do("scene.end")
    table.do("campaign.update", settings={"healing": False})
    pass_the_time(table)

    assert dues(table) == {"Ticked": None}


def test_the_gm_sets_stops_and_forgets_a_recovery():
    table = calm()
    cut = {"character": "Mara", "consequence": wound(table, "severe")}
    assert refusal(table, "consequence.schedule", by="Ana", due="this_scene", **cut) == "gm_only"
    table.do("consequence.schedule", due="never", **cut)
    tick(table, cut["consequence"])
    pass_the_time(table)
    assert (dues(table), refusal(table, "consequence.treat", **cut)) == ({"Cut": "never"}, "untreatable")

    table.do("consequence.schedule", **cut)
    assert (dues(table), sheet(table)["consequences"][0]["healing"]) == ({"Cut": None}, False)
    table.do("consequence.schedule", due="this_scene", **cut)
    table.do("scene.end")
    assert dues(table) == {}


def test_taking_the_tick_away_stops_the_clock():
    table = calm()
    cut = wound(table, "mild")
    treat(table, cut)
    tick(table, cut, False)

    assert (dues(table), table.state.own.to_rename) == ({"Cut": None}, ())


def test_a_slot_of_the_campaigns_own_goes_by_its_size():
    table = calm()
    table.do("campaign.customize", slots=[{"severity": "nasty", "absorbs": 3}])
    treat(table, wound(table, "nasty"))

    assert (latest(table).tasks[0].difficulty, dues(table)) == (3, {"Cut": "next_session"})


def test_a_hidden_character_heals_unheard():
    table = calm("accelerated")
    wound(table, "mild", "Secret scar", "Captain")
    table.do("character.update", character="Captain", visibility="hidden")
    table.do("scene.end")

    assert dues(table, "Captain") == {}
    assert not any("Secret scar" in line or "Captain" in line for line in heard(table))


def test_the_home_page_founds_a_campaign_that_heals_and_a_program_one_that_does_not(client):
    def settings(founded):
        return founded["settings"]["healing"], founded["settings"]["extreme_consequences"]

    page = client.post("/", data={"name": "The Road", "gm_name": "GM", "ruleset": "fate"})
    campaign = page.url.path.split("/")[2]

    assert settings(client.get(f"/api/campaigns/{campaign}").json()) == (True, True)
    assert settings(Campaign(client, "fate").view()) == (False, False)
