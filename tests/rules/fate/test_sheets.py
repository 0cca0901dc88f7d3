import pytest

from app.rules.checks.invariants import faults
from app.rules.engine.event import read_event
from app.rules.fate.presets import in_force
from app.rules.refusal import Forbidden, Invalid
from tests.ferry import Ferry


def test_a_new_character_has_its_refresh_in_fate_points(quay):
    quay.do("character.create", by="Ana", name="Ida")
    quay.do("character.create", by="Ana", name="Jo", refresh=2)

    assert (quay.sheet("Ida").refresh, quay.fate_points("Ida", "Jo")) == (3, (3, 2))


def test_a_character_can_arrive_already_hurt(quay):
    hurt = [{"name": "Limping", "severity": "moderate"}]
    quay.do("character.create", by="Ana", name="Ida", stress={"mental": [False, True]}, consequences=hurt)

    assert (quay.ticks("Ida"), quay.free_slots("Ida")) == (
        [("mental", 2)],
        [("mild", None), ("severe", None)],
    )


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"skills": {"Fight": 1, "fight": 2}}, Invalid),
        ({"stress": {"physical": [False, False, True]}}, Invalid),
        ({"stress": {"wealth": [True]}}, Invalid),
        ({"aspects": ["a"] * 300, "stunts": [{"name": "b"}] * 201}, Invalid),
        ({"full_sheet": True}, Forbidden),
        ({"fate_points": 9}, Forbidden),
    ],
)
def test_a_sheet_that_cannot_be_written(quay, fields, refusal):
    with pytest.raises(refusal):
        quay.do("character.create", by="Ana", name="Ida", **fields)


def test_an_aspect_that_stays_on_the_sheet_keeps_its_free_invokes(quay):
    for name in ("Smuggler", "Owes everyone"):
        quay.do("aspect.grant", aspect=quay.aspect(name), to="Oswin")
    quay.do("character.update", character="Mara", aspects=["Debt-free", "Smuggler"])

    assert (quay.holders("Smuggler"), len(quay.state.own.free_invokes)) == (["Oswin"], 1)


def test_a_box_can_be_ticked_by_hand_and_a_rest_clears_it(quay):
    quay.do("stress.mark", character="Mara", track="mental", box=2)
    assert quay.ticks("Mara") == [("mental", 2)]
    quay.do("rest")

    assert quay.ticks("Mara") == []


def test_a_retired_character_rests_only_when_named(quay):
    quay.do("stress.mark", character="Mara", track="mental", box=2)
    quay.do("character.update", character="Mara", retired=True)
    quay.do("rest")
    assert quay.ticks("Mara") == [("mental", 2)]

    quay.do("rest", characters=[quay.id("Mara")])

    assert quay.ticks("Mara") == []


def test_a_copy_is_fresh_and_has_aspects_of_its_own(quay):
    quay.do("stress.mark", character="Captain", track="mental", box=1)
    quay.do("character.copy", character="Captain")

    assert quay.ticks("Captain 2") == []
    assert quay.sheet("Captain 2").aspects[0].id != quay.sheet("Captain").aspects[0].id


def test_a_character_given_to_a_player_gets_slots_and_points_of_its_own(quay):
    quay.do("character.update", character="Deckhand", seat="ben")

    assert (len(quay.free_slots("Deckhand")), quay.fate_points("Deckhand", "Captain")) == (3, (3, 3))


def test_a_healing_consequence_keeps_its_slot_until_it_is_cleared(broke):
    broke.hit(2)
    broke.absorb("Captain", mild="Split lip")
    lip = {"character": "Captain", "consequence": broke.aspect("Split lip")}
    broke.do("consequence.update", **lip, name="Stitched lip", healing=True)
    (consequence,) = broke.state.play.characters[broke.id("Captain")].consequences
    assert (consequence.name, consequence.healing, len(broke.free_slots("Captain"))) == (
        "Stitched lip",
        True,
        2,
    )
    broke.do("consequence.clear", **lip)

    assert (len(broke.free_slots("Captain")), broke.state.own.free_invokes) == (3, {})


def test_at_the_end_stress_and_boosts_clear_and_consequences_stay(broke):
    broke.do("aspect.add", name="Thick fog")
    broke.roll("attack", 4)
    broke.do("roll.ready", character="Mara", boost=True)
    broke.absorb("Captain", 1, mild="Split lip")
    broke.do("conflict.remove", character="Deckhand")
    broke.hit(1, "Oswin")
    broke.do("harm.take", character="Captain", taken_out=True)

    assert (broke.state.conflict.winner, broke.ticks("Captain")) == ("Passengers", [])
    assert (broke.placed, broke.holders("Split lip")) == ([("situation", "Thick fog", None, [])], ["Mara"])
    broke.do("scene.end")
    assert broke.placed == []


def test_the_skill_list_is_the_presets_until_the_campaign_edits_it():
    quay = Ferry(started=False, preset="accelerated")
    approaches = ("Careful", "Clever", "Flashy", "Forceful", "Quick", "Sneaky")
    assert in_force(quay.state).skills == approaches
    quay.do("campaign.customize", skills=["Sail", "Haggle"])
    assert in_force(quay.state).skills == ("Sail", "Haggle")
    quay.do("campaign.customize", reset=True)

    assert in_force(quay.state).skills == approaches


def test_undo_gives_back_the_point_and_the_result(ferry):
    ferry.roll("attack", 0)
    before = ferry.state.play
    ferry.invoke("Mara", "Smuggler", benefit="reroll")
    ferry.do("undo")

    assert ferry.state.play == before


def test_events_are_read_back_as_they_were_written(ferry):
    ferry.roll("attack", 5)
    ferry.invoke("Captain", "Smuggler")
    ferry.settle()
    ferry.absorb("Captain", 1, mild="Split lip")
    ferry.do("conflict.end")
    events = [event for passage in ferry.passages for event in passage.entry.events]

    assert [read_event(event.type, event.to_json()) for event in events] == events


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"sheets": {}}, "has no sheet"),
        ({"free_invokes": {"nothing": ("pool",)}}, "aspect that does not exist"),
        ({"free_invokes": {"nothing": ("nobody",)}}, "character who does not exist"),
    ],
)
def test_a_state_that_cannot_be_is_found_out(ferry, changes, fault):
    assert fault in faults(ferry.state.with_own(**changes))[0]
