"""The settings screen's words, the preview of a change, and that reversing a change restores every sheet."""

from functools import cache
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.importers import house_rules as files
from app.rules.engine import problems
from app.rules.fate.presets import CORE, PRESETS, in_force
from app.rules.rulesets import RULESETS
from app.views.document import document
from app.views.house_rules.preview import Change, preview
from app.views.house_rules.settings import settings as settings_of
from app.views.house_rules.settings import settings_in_force
from app.views.viewer import Audience, as_gm
from tests.blockade import Blockade
from tests.ferry import Ferry
from tests.playing import Playing


def adopt(table, text):
    table.run(table.state.gm, files.command(files.read(text, table.ruleset, {}), table.state))


def gm(table):
    return as_gm(Audience(table.state, gm=True))


def sheets(table):
    return document(gm(table))["characters"]


def previewed(table, type="campaign.update", **fields):
    return preview(gm(table), problems.read(table.ruleset.commands[type], fields))


def effects_on(name, shown):
    return next(one for one in shown.sheets if name in [who.name for who in one.characters])


def battered(**chosen):
    """A Fate table on which everything that a house rule could displace is in use."""
    table = Ferry(started=False, **chosen)
    tracks = [vars(track) for track in in_force(table.state).tracks]
    slots = [{"severity": name} for name in ("mild", "moderate", "severe", "extreme")]
    table.do(
        "campaign.customize",
        tracks=[*tracks, {"name": "wealth", "boxes": [1, 2], "lasting": True}],
        slots=slots,
    )
    table.do(
        "character.update",
        character="Oswin",
        skills={"Will": 5, "Quick": 2, "Notice": 1},
        gear=[{"name": "Sabre", "weapon": 2}],
        stunts=[{"name": "Steady", "bonus": 2, "skills": ["Will"]}],
        armor=1,
    )
    for name in ("Oswin", "Captain", "Deckhand"):
        for track, boxes in table.tracks(name).items():
            table.do("stress.mark", character=name, track=track, box=len(boxes))
    for severity in ("mild", "severe", "extreme"):
        table.do("consequence.record", character="Oswin", severity=severity, name=f"A {severity} hurt")
    for name in ("Hurt", "Scared"):  # two of the book's conditions
        table.do("consequence.record", character="Mara", severity="mild", name=name)
    return table


def weary(**chosen):
    table = Blockade(**chosen)
    table.do("consequence.record", character="El", severity="mild", name="Blisters")
    return table


TABLES = {"fate": battered, "pilgrims": weary}


@cache
def choices(ruleset):
    every = settings_of(Playing(ruleset).state)
    return {one.name: [option.id for option in one.options] or [False, True] for one in every}


def any_settings(ruleset):
    return st.fixed_dictionaries({name: st.sampled_from(ways) for name, ways in choices(ruleset).items()})


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_setting_is_on_the_screen_with_a_line_on_what_it_does(ruleset):
    state = Playing(ruleset).state

    assert [one.name for one in settings_of(state) if one.description] == list(settings_in_force(state))


@pytest.mark.parametrize(
    ("ruleset", "name", "was", "now"),
    [
        (ruleset, name, *pair)
        for ruleset in TABLES
        for name, ways in choices(ruleset).items()
        for pair in permutations(ways, 2)
    ],
)
def test_each_setting_changed_and_changed_back_restores_every_sheet(ruleset, name, was, now):
    table = TABLES[ruleset]()
    table.do("campaign.update", settings={name: was})
    before, shown = sheets(table), previewed(table, settings={name: now})

    table.do("campaign.update", settings={name: now})
    pairs = zip(before, sheets(table), strict=True)
    changed = {one["name"] for one, after in pairs if one != after}
    assert changed <= {who.name for one in shown.sheets for who in one.characters}

    table.do("campaign.update", settings={name: was})
    assert sheets(table) == before


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.data(), st.sampled_from(list(PRESETS)), st.sampled_from(["keep", "preset"]))
def test_any_run_of_settings_that_ends_where_it_began_restores_every_sheet(data, preset, lists):
    table = battered(preset=preset)
    start, before = settings_in_force(table.state), sheets(table)

    for chosen in [*data.draw(st.lists(any_settings("fate"), min_size=1, max_size=4)), start]:
        table.do("campaign.update", settings=chosen, lists=lists)

    assert sheets(table) == before


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.data(), st.sampled_from(list(PRESETS)))
def test_any_file_and_then_the_campaigns_own_restores_every_sheet(data, preset):
    table, other = battered(preset=preset), Playing("fate", **data.draw(any_settings("fate")))
    skills = data.draw(st.lists(st.sampled_from(in_force(other.state).skills), min_size=1, unique=True))
    tracks = data.draw(
        st.lists(st.sampled_from(["physical", "mental", "stress", "luck", "body"]), unique=True)
    )
    other.do(
        "campaign.customize",
        skills=[{"was": skill, "name": skill + data.draw(st.sampled_from(["", "s"]))} for skill in skills],
        tracks=[{"name": name, "boxes": [1] * data.draw(st.integers(0, 4))} for name in tracks],
        slots=[{"severity": "mild"}] * data.draw(st.integers(0, 2)),
    )
    own, before = files.write(table.state), sheets(table)

    for file in (files.write(other.state), own):
        adopt(table, file.decode())
        assert files.write(table.state) == file

    assert sheets(table) == before


@pytest.mark.parametrize(("skill", "ticks"), [("Will", [("nerve", 1)]), (None, [("mental", 1)])])
def test_a_files_track_takes_over_the_ticks_only_of_one_that_is_like_it(skill, ticks):
    table, other = Ferry(started=False), Playing("fate")
    table.do("stress.mark", character="Mara", track="mental", box=1)
    tracks = [vars(CORE.tracks[0]), {"name": "nerve", "boxes": [1, 2], "skill": skill}]
    other.do("campaign.customize", tracks=tracks)

    adopt(table, files.write(other.state).decode())

    assert table.ticks("Mara") == ticks


def test_a_tick_with_no_box_outlasts_an_edit_of_the_sheets_stress():
    table = Ferry(started=False, preset="condensed")
    table.do("stress.mark", character="Mara", track="physical", box=3)
    table.do("campaign.update", settings={"preset": "core"})
    table.do("character.update", character="Mara", stress={"physical": [True, False]})
    table.do("campaign.update", settings={"preset": "condensed"})

    assert sheets(table)[0]["stress"]["physical"] == [True, False, True]


@pytest.mark.parametrize("by", ["an edit", "a preset"])
def test_a_lasting_tracks_ticks_outlast_a_fight_while_the_track_is_away(by):
    table = battered()
    own = files.write(table.state).decode()
    if by == "an edit":
        table.do("campaign.customize", reset=True)
    else:
        table.do("campaign.update", settings={"preset": "condensed"}, lists="preset")
    assert "wealth" not in table.tracks("Oswin")

    table.start()
    table.do("conflict.end")
    adopt(table, own)

    assert sheets(table)[1]["stress"] == {
        "physical": [False] * 2,
        "mental": [False] * 4,
        "wealth": [False, True],
    }


def test_the_preview_names_gear_and_conditions_that_a_switch_leaves_with_no_place():
    shown = previewed(battered(conditions=True), settings={"conditions": False, "weapon_ratings": False})

    assert effects_on("Oswin", shown).kept == ("Sabre",)
    assert effects_on("Mara", shown).kept == ("the mild consequence Scared",)


def test_the_preview_of_a_new_preset_says_what_is_kept_and_what_comes_back():
    table = Ferry(started=False)
    table.do("stress.mark", character="Oswin", track="mental", box=4)
    kept = ("the tick on mental box 4", "Notice +3", "Fight +1", "Will +3", "Empathy +2")

    shown = previewed(table, settings={"preset": "accelerated"})
    assert Change("Which Fate", "Core", "Accelerated") in shown.changes
    assert (
        Change("Stress", "physical 1, 2; mental 1, 2, 3, 4", "stress 1, 2, 3")
        in effects_on("Oswin", shown).changes
    )
    assert effects_on("Oswin", shown).kept == kept

    table.do("campaign.update", settings={"preset": "accelerated"})
    assert effects_on("Oswin", previewed(table, settings={"preset": "core"})).back == kept


def test_the_preview_names_a_consequence_that_loses_its_slot():
    shown = previewed(battered(), "campaign.customize", slots=[{"severity": "mild"}, {"severity": "extreme"}])

    assert effects_on("Oswin", shown).kept == ("the severe consequence A severe hurt",)


def test_the_preview_of_a_renaming_lists_only_the_sheets_that_have_the_skill():
    rows = [{"was": skill, "name": skill.replace("Will", "Nerve")} for skill in CORE.skills]
    shown = previewed(Ferry(started=False), "campaign.customize", skills=rows)

    (only,) = shown.sheets
    assert [who.name for who in only.characters] == ["Oswin"]
    assert (only.changes[0], only.kept, shown.warnings) == (Change("Skills", "Will +3", "Nerve +3"), (), ())


def test_the_gm_is_asked_about_edited_lists_only_when_the_preset_changes():
    assert previewed(battered(), settings={"preset": "condensed"}).question.field == "lists"
    assert not previewed(battered(), settings={"real_dice": True}).needs_a_look
    assert previewed(Ferry(), settings={"preset": "condensed"}).question is None


def test_switching_conditions_on_says_which_ones_a_consequence_takes_the_place_of():
    table = Ferry(started=False)
    table.do("consequence.record", character="Mara", severity="moderate", name="Cracked ribs")

    assert effects_on("Mara", previewed(table, settings={"conditions": True})).changes == (
        Change("Conditions that a hit can mark", "", "Hurt; Scared; Wounded; Demoralized"),
        Change("Until it clears", "", "Cracked ribs takes the place of Injured and Shaken"),
    )


def test_switching_a_pilgrims_consequences_off_names_those_that_stop_counting():
    table = weary()
    (only,) = previewed(table, settings={"consequences": False}).sheets
    assert (only.characters[0].name, only.kept) == ("El", ("the mild consequence Blisters",))

    table.do("campaign.update", settings={"consequences": False})
    assert effects_on("El", previewed(table, settings={"consequences": True})).back == only.kept


def test_undo_says_that_a_files_settings_stay():
    table, other = Ferry(started=False), Playing("fate", conditions=True)
    other.do("campaign.customize", skills=["Fight"])
    adopt(table, files.write(other.state).decode())

    assert document(gm(table))["undo"]["text"] == "the import, but not its settings"
    table.do("undo")
    assert (in_force(table.state).skills, settings_in_force(table.state)["conditions"]) == (CORE.skills, True)
