import pytest

from tests.ferry import Ferry
from tests.recovering import hit_mara, refusal, sheet

WEALTH, BODY = {"name": "wealth", "boxes": [1, 2, 3], "lasting": True}, {"name": "body", "boxes": [1]}


def tick(table, track, name="Mara"):
    table.do("stress.mark", character=name, track=track, box=1)


def lasting(table, name="Mara"):
    return [track["name"] for track in sheet(table, name)["tracks"] if track["lasting"]]


@pytest.mark.parametrize("own", [False, True], ids=["the campaign's", "a character's own"])
@pytest.mark.parametrize("clearing", ["conflict.end", "scene.end", "rest"])
def test_a_lasting_track_keeps_its_ticks_when_the_others_clear(own, clearing):
    table = Ferry(started=clearing == "conflict.end")
    if own:
        table.do("character.update", by="GM", character="Mara", tracks=[WEALTH, BODY])
    else:
        table.do("campaign.customize", tracks=[WEALTH, BODY])
    tick(table, "wealth")
    tick(table, "body")
    table.do(clearing)

    assert table.ticks("Mara") == [("wealth", 1)]


@pytest.mark.parametrize(("aim", "track"), [({}, "body"), ({"track": "wealth"}, "wealth")])
def test_it_takes_only_a_hit_that_is_aimed_at_it(broke, aim, track):
    broke.do("campaign.customize", tracks=[WEALTH, BODY])
    hit_mara(broke, 1, **aim)
    broke.absorb("Mara", 1)

    assert broke.ticks("Mara") == [(track, 1)]


def test_a_purse_stops_no_punch(broke):
    broke.do("character.update", by="GM", character="Mara", tracks=[WEALTH])
    tick(broke, "wealth")
    hit_mara(broke, 2)

    assert refusal(broke, "harm.take", character="Mara", boxes=[2]) == "no_box"


def test_accelerateds_one_track_can_last_and_still_take_hits():
    table = Ferry(points=0, preset="accelerated")
    table.do("campaign.customize", tracks=[WEALTH | {"name": "stress"}])
    hit_mara(table, 2)
    table.absorb("Mara", 2)
    table.do("conflict.end")

    assert table.ticks("Mara") == [("stress", 2)]


def test_it_lasts_through_a_renaming_a_copy_and_a_program_that_knows_no_flag(quay):
    quay.do("campaign.customize", tracks=[WEALTH, BODY])
    quay.do("campaign.customize", tracks=[{"name": "coin", "was": "wealth", "boxes": [1]}, BODY])
    quay.do("character.update", character="Captain", tracks=[{"name": "coin", "boxes": [4]}])
    quay.do("character.copy", character="Captain")
    assert [lasting(quay, name) for name in ("Mara", "Captain", "Captain 2")] == [["coin"]] * 3

    quay.do("campaign.customize", reset=True)
    assert (lasting(quay), lasting(quay, "Captain")) == ([], ["coin"])


def test_only_the_gm_sets_it_on_a_sheet_and_an_old_view_sent_back_changes_nothing(quay):
    before = sheet(quay, "Oswin")["tracks"]
    changed = [before[0], before[1] | {"lasting": True}]
    assert refusal(quay, "character.update", character="Oswin", tracks=changed) == "gm_only"
    quay.do("character.update", by="GM", character="Oswin", tracks=changed)
    quay.do("character.update", character="Oswin", tracks=before, skills={"Will": 1})

    assert (lasting(quay, "Oswin"), quay.tracks("Oswin")["mental"]) == (["mental"], [1, 2, 3])


def test_an_empty_purse_does_not_look_spent(quay):
    quay.do("campaign.customize", tracks=[BODY, WEALTH | {"boxes": [1]}])
    tick(quay, "wealth", "Captain")

    assert sheet(quay, "Captain", "ana")["condition"] == "fresh"
