from itertools import combinations

import pytest

from app.rules.fate import stress
from app.rules.refusal import AgainstRules, Forbidden, Invalid
from tests.ferry import Ferry

THREE_SLOTS = [("mild", None), ("moderate", None), ("severe", None)]


@pytest.mark.parametrize(
    ("rating", "core", "condensed"),
    [
        (-1, [1, 2], 3),
        (0, [1, 2], 3),
        (1, [1, 2, 3], 4),
        (2, [1, 2, 3], 4),
        (3, [1, 2, 3, 4], 6),
        (5, [1, 2, 3, 4], 6),
    ],
)
@pytest.mark.parametrize(("skill", "track"), [("Physique", "physical"), ("Will", "mental")])
def test_each_presets_tracks(rating, core, condensed, skill, track):
    def tracks(preset):
        quay = Ferry(started=False, preset=preset)
        quay.create("Ida", "ana", **{skill: rating})
        return quay.tracks("Ida")

    assert tracks("core") == {"physical": [1, 2], "mental": [1, 2], track: core}
    assert tracks("condensed") == {"physical": [1] * 3, "mental": [1] * 3, track: [1] * condensed}
    assert tracks("accelerated") == {"stress": [1, 2, 3]}


def test_a_players_character_has_three_slots_and_the_gms_none_without_a_full_sheet(quay):
    assert [quay.free_slots(name) for name in ("Mara", "Captain", "Deckhand")] == [
        THREE_SLOTS,
        THREE_SLOTS,
        [],
    ]


def test_a_superb_physique_adds_a_mild_slot_for_physical_harm_only(broke):
    broke.do("character.update", character="Captain", skills={"Physique": 5, "Fight": 2})
    assert broke.free_slots("Captain") == [*THREE_SLOTS, ("mild", "physical")]
    broke.hit(2, track="mental")
    broke.absorb("Captain", mild="Rattled")
    broke.hit(2, "Oswin", track="mental")

    assert broke.free_slots("Captain") == [*THREE_SLOTS[1:], ("mild", "physical")]
    with pytest.raises(AgainstRules, match="no free slot"):
        broke.absorb("Captain", mild="Shaken")


def test_physical_harm_fills_its_own_slot_first(broke):
    broke.do("character.update", character="Captain", skills={"Physique": 5, "Fight": 2})
    broke.hit(2)
    broke.absorb("Captain", mild="Bruised")

    assert broke.free_slots("Captain") == THREE_SLOTS


def test_a_box_absorbs_up_to_its_number(broke):
    broke.hit(2)
    with pytest.raises(AgainstRules, match="absorbs 1 of 2"):
        broke.absorb("Captain", 1)
    broke.absorb("Captain", 3)

    assert (broke.ticks("Captain"), broke.turn) == ([("physical", 3)], "Oswin")


@pytest.mark.parametrize("preset", ["core", "accelerated"])
def test_a_hit_uses_at_most_one_box(preset):
    ferry = Ferry(preset=preset)
    ferry.hit(3)
    with pytest.raises(AgainstRules, match="only one"):
        ferry.absorb("Captain", 1, 2)


def test_in_condensed_a_hit_uses_several_boxes_of_one():
    ferry = Ferry(preset="condensed")
    ferry.hit(3)
    for boxes in [(3,), (1, 2), (1, 1, 1), (1, 2, 5)]:
        with pytest.raises(AgainstRules):
            ferry.absorb("Captain", *boxes)
    ferry.absorb("Captain", 1, 2, 4)

    assert ferry.ticks("Captain") == [("physical", 1), ("physical", 2), ("physical", 4)]


@pytest.mark.parametrize(("preset", "track"), [("core", "mental"), ("accelerated", "stress")])
def test_a_mental_conflicts_hits_land_on_its_track(preset, track):
    ferry = Ferry(started=False, preset=preset)
    ferry.start("mental")
    ferry.pass_to("Mara")
    ferry.hit(1)
    ferry.absorb("Captain", 1)

    assert ferry.ticks("Captain") == [(track, 1)]


def test_a_ticked_box_cannot_be_used_again(broke):
    broke.hit(1)
    broke.absorb("Captain", 1)
    broke.hit(1, "Oswin")
    with pytest.raises(AgainstRules, match="no free box 1"):
        broke.absorb("Captain", 1)


def test_the_attacker_gets_a_free_invoke_on_each_consequence(broke):
    broke.hit(7)
    broke.absorb("Captain", 1, mild="Split lip", moderate="Cracked rib")

    assert (broke.holders("Split lip"), broke.holders("Cracked rib")) == (["Mara"], ["Mara"])
    assert broke.free_slots("Captain") == [("severe", None)]


def test_a_hit_too_big_to_absorb_takes_its_target_out_unasked(broke):
    broke.hit(3, target="Deckhand")

    assert (broke.names(broke.state.conflict.taken_out), broke.waiting) == (["Deckhand"], [("Oswin", "turn")])


def test_a_target_may_choose_to_be_taken_out(broke):
    broke.hit(1)
    with pytest.raises(Invalid):
        broke.do("harm.take", character="Captain", taken_out=True, boxes=[1])
    broke.do("harm.take", character="Captain", taken_out=True)

    assert broke.names(broke.state.conflict.taken_out) == ["Captain"]


def test_the_ways_to_absorb_a_hit_of_three(quay):
    ways = stress.defenses(quay.state, quay.id("Captain"), "physical").ways(3)

    assert [(way.boxes, [slot.severity for slot in way.slots]) for way in ways] == [
        ((3,), []),
        ((1,), ["mild"]),
        ((2,), ["mild"]),
        ((), ["moderate"]),
        ((), ["severe"]),
    ]


@pytest.mark.parametrize("preset", ["core", "condensed", "accelerated"])
@pytest.mark.parametrize("hit", [1, 2, 4, 6, 9])
def test_every_way_that_is_offered_is_accepted(preset, hit):
    ferry = Ferry(points=0, preset=preset)
    ferry.hit(hit)
    struck = ferry.state
    ways = stress.defenses(struck, ferry.id("Captain"), "physical").ways(hit)
    assert ways and all(one != other for one, other in combinations(ways, 2))
    for way in ways:
        ferry.state = struck
        ferry.absorb("Captain", *way.boxes, **{slot.severity: "Hurt" for slot in way.slots})
        assert ferry.state.own.roll is None


def test_the_gm_sets_tracks_and_slots_outright(quay):
    outright = {"tracks": [{"name": "hull", "boxes": [2, 4]}], "slots": [{"severity": "extreme"}]}
    with pytest.raises(Forbidden):
        quay.do("character.update", character="Mara", **outright)
    quay.do("character.update", by="GM", character="Mara", **outright)
    assert (quay.tracks("Mara"), quay.free_slots("Mara")) == ({"hull": [2, 4]}, [("extreme", None)])
    quay.do("character.update", by="GM", character="Mara", usual_stress=True)

    assert (list(quay.tracks("Mara")), quay.free_slots("Mara")) == (["physical", "mental"], THREE_SLOTS)


def test_a_campaign_can_add_a_social_track_and_an_extreme_slot(broke):
    broke.do(
        "campaign.customize",
        tracks=[{"name": "physical", "boxes": [1, 2]}, {"name": "social", "boxes": [1], "skill": "Empathy"}],
        slots=[{"severity": "mild"}, {"severity": "extreme"}],
    )
    assert broke.tracks("Captain") == {"physical": [1, 2], "social": [1, 2, 3]}
    broke.hit(9, track="social")
    broke.absorb("Captain", 1, extreme="Laughing stock")

    assert (broke.ticks("Captain"), broke.free_slots("Captain")) == ([("social", 1)], [("mild", None)])
