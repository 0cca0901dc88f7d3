import pytest

from app.rules.fate import treatment
from tests.calling import heard, view
from tests.ferry import Ferry
from tests.recovering import dues, hit_mara, refusal, sheet


def table_with(**settings):
    return Ferry(points=0, **{"extreme_consequences": True} | settings)


def extreme(table, replaces="Owes everyone", name="One-handed"):
    return {"character": "Mara", "extreme": {"name": name, "replaces": table.aspect(replaces)}}


def offered(table):
    return [move["command"] for move in view(table, "ana")["moves"] if "extreme" in move["command"]]


@pytest.mark.parametrize("preset", ["core", "condensed"])
def test_it_absorbs_eight_replaces_an_aspect_and_counts_for_conceding(preset):
    table = table_with(preset=preset, concessions="book")
    if preset == "condensed":
        table.do("turn.pass", character="Mara")
        table.do("turn.next", character="Mara", next="Captain")
    hit_mara(table, 9)
    assert refusal(table, "harm.take", **extreme(table)) == "not_absorbed"
    assert refusal(table, "harm.take", boxes=[1], **extreme(table, "Smuggler")) == "invalid"
    assert refusal(table, "harm.take", boxes=[1], **extreme(table, "Iron hand")) == "invalid"

    table.do("harm.take", boxes=[1], **extreme(table))

    assert "Mara takes an extreme consequence: One-handed. It replaces Owes everyone, for good." in heard(
        table
    )
    assert [one.name for one in table.sheet("Mara").aspects] == ["Smuggler", "One-handed"]
    assert (table.holders("One-handed"), len(table.free_slots("Mara"))) == (["Captain"], 3)
    table.do("concession.offer", character="Mara", to="Captain", terms="Enough.")
    table.do("concession.narrate", character="Mara", text="She kneels.")
    table.do("conflict.end")
    assert table.fate_points("Mara") == (2,)


@pytest.mark.parametrize(
    ("settings", "shifts", "asked"),
    [
        ({}, 22, True),  # box 2, and 2 + 4 + 6 + 8
        ({}, 23, False),
        ({"extreme_consequences": False}, 15, False),
        ({"preset": "accelerated"}, 16, False),
    ],
)
def test_it_is_the_last_thing_between_a_hit_and_being_taken_out(settings, shifts, asked):
    table = table_with(**settings)
    hit_mara(table, shifts)

    assert (table.waiting == [("Mara", "harm")], bool(offered(table))) == (asked, asked)


def test_it_is_not_offered_where_stress_will_do():
    table = table_with()
    hit_mara(table, 2)
    assert offered(table) == []


def test_an_unused_free_invoke_lapses_at_the_major_milestone():
    table = table_with()
    hit_mara(table, 8)
    table.do("harm.take", **extreme(table))
    table.do("milestone.award", kind="significant")
    assert table.aspect("One-handed") in table.state.own.free_invokes

    table.do("milestone.award", kind="major")

    assert table.aspect("One-handed") not in table.state.own.free_invokes


def test_there_is_one_between_major_milestones_and_then_it_can_be_renamed():
    table = table_with()
    hit_mara(table, 8)
    table.do("harm.take", **extreme(table))
    table.do("milestone.award", kind="significant")
    hit_mara(table, 8)
    assert refusal(table, "harm.take", **extreme(table, "One-handed", "Blind")) == "no_slot"
    assert refusal(table, "character.update", character="Mara", extreme_used=False) == "gm_only"
    rename = {"character": "Mara", "consequence": table.aspect("One-handed")}
    assert refusal(table, "consequence.rename", name="A hook", **rename) == "not_asked"

    table.do("milestone.award", kind="major")

    assert refusal(table, "consequence.rename", name="owes everyone", **rename) == "invalid"
    table.do("consequence.rename", name="A hook", **rename)
    assert sheet(table)["extreme_used"] is False
    table.do("harm.take", **extreme(table, "A hook", "Blind"))
    table.do("character.update", by="GM", character="Mara", extreme_used=False)
    assert offered(table) == [] and sheet(table)["extreme_used"] is False


def test_a_slot_made_by_hand_works_as_it_did():
    table = table_with(healing=True)
    table.do("campaign.customize", slots=[{"severity": "mild"}, {"severity": "extreme"}])
    hit_mara(table, 8)
    assert offered(table) == []
    table.absorb("Mara", extreme="Lost an eye")
    table.do("conflict.end")
    table.do("milestone.award", kind="major")

    assert (dues(table), len(table.sheet("Mara").aspects)) == ({"Lost an eye": None}, 2)
    lost = table.aspect("Lost an eye")
    assert refusal(table, "consequence.treat", character="Mara", consequence=lost) == "untreatable"


def past_its_milestone():
    table = table_with()
    hit_mara(table, 8)
    table.do("harm.take", **extreme(table))
    table.do("conflict.end")
    table.do("milestone.award", kind="major")
    return table, table.aspect("One-handed")


def what_is_left(table):
    """Mara's choices, whether she is asked for a new name, and how many notices the GM has."""
    seen, mara = view(table, "gm"), table.id("Mara")
    options = next(one["options"] for one in seen["milestones"] if one["character"] == mara)
    return options, bool(treatment.invited(table.state, mara)), len(seen["edits"])


@pytest.mark.parametrize(
    ("name", "still_asked", "notices"), [("A hook", False, 0), ("Owes everyone", True, 1)]
)
def test_renaming_it_in_the_editor_uses_no_choice_and_going_back_is_reported(name, still_asked, notices):
    table, aspect = past_its_milestone()

    table.do("character.update", character="Mara", aspects=["Smuggler", {"id": aspect, "name": name}])

    assert what_is_left(table) == (["change", "high_concept", "stunt"], still_asked, notices)


def test_a_milestones_change_is_not_wasted_on_it_and_never_brings_back_the_old_aspect():
    table, aspect = past_its_milestone()
    rename = {"character": "Mara", "aspect": aspect}
    assert refusal(table, "milestone.rename", name="A hook", **rename) == "no_milestone"
    table.do("consequence.rename", character="Mara", consequence=aspect)

    assert refusal(table, "milestone.rename", name="Owes everyone", **rename) == "invalid"
    table.do("milestone.rename", name="A hook", **rename)


def test_its_new_name_is_still_owed_after_another_is_taken():
    table, aspect = past_its_milestone()
    table.do("character.update", by="GM", character="Mara", aspects=["Smuggler", "One-handed", "Proud"])
    table.start()
    hit_mara(table, 8)
    table.do("harm.take", **extreme(table, "Proud", "Blind"))

    table.do("consequence.rename", character="Mara", consequence=aspect, name="A hook")

    assert [one.name for one in table.sheet("Mara").aspects] == ["Smuggler", "A hook", "Blind"]
