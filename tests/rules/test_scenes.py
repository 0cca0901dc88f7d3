import pytest

from app.rules import limits
from app.rules.refusal import AgainstRules, Forbidden, Invalid, Unknown
from app.views.questions import question
from tests.blockade import FOLLOWERS, PILGRIMS


@pytest.fixture
def ford(camp):
    """A prepared scene, with a hidden Warden on the far bank and a conflict."""
    camp.do("character.create", name="Warden", stamina=10, visibility="hidden")
    parties = {"Pilgrims": ["Donna", "Frank"], "Wardens": ["Warden"]}
    return camp.do(
        "scene.prepare",
        name="The ford",
        description="Brown water, chest high.",
        cast=camp.id(["El"]),
        zones=[
            {"name": "Near bank", "characters": camp.id(["Donna", "Frank"])},
            {"name": "River", "next_to": ["near bank", "Far bank"]},
            {"name": "Far bank", "characters": camp.id(["Warden"])},
        ],
        countdowns=[{"name": "The flood", "boxes": 3}],
        conflict={
            "objective": "Cross",
            "parties": [{"name": name, "characters": camp.id(names)} for name, names in parties.items()],
            "initiator": camp.id("Warden"),
        },
    )


def prepared(game):
    return [plan.scene.name for plan in game.state.play.plans.values()]


def test_preparing_changes_nothing_in_play(camp, ford):
    play = camp.state.play

    assert (play.scene, play.board.zones, play.countdowns, play.conflict) == (None, (), {}, None)
    assert play.characters[camp.id("Warden")].hidden


def test_one_command_starts_the_scene_with_all_that_was_prepared_and_one_undo_takes_it_back(camp, ford):
    before = camp.state
    camp.do("scene.begin", prepared=ford)
    play = camp.state.play
    near, river, far = (zone.id for zone in play.board.zones)

    assert (play.scene.name, play.scene.description) == ("The ford", "Brown water, chest high.")
    assert camp.names(play.scene.cast) == ["El", "Donna", "Frank", "Warden"]
    assert (set(play.board.neighbours(river)), play.board.neighbours(near)) == ({near, far}, (river,))
    assert play.board.positions == dict(
        zip(camp.id(["Donna", "Frank", "Warden"]), [near, near, far], strict=True)
    )
    assert play.characters[camp.id("Warden")].visibility == "veiled"
    assert [one.name for one in play.countdowns.values()] == ["The flood"]
    assert (camp.waiting, play.plans, play.prepared) == ([("Warden", "turn")], {}, {})
    assert question(before.gm, before, camp.state) is None

    camp.do("undo")
    assert camp.state.play == before.play


def test_a_scene_does_not_begin_during_a_conflict(camp, ford):
    camp.start()

    with camp.refused("conflict_running"):
        camp.do("scene.begin", prepared=ford)


def test_a_retired_character_stays_out_of_the_cast_and_holds_up_only_a_conflict(camp, ford):
    camp.do("character.update", character="El", retired=True)
    camp.do("scene.begin", prepared=ford)
    assert "El" not in camp.names(camp.state.play.scene.cast)

    camp.do("undo")
    camp.do("character.update", character="Frank", retired=True)
    with camp.refused("retired"):
        camp.do("scene.begin", prepared=ford)


def test_the_next_scene_clears_the_board_the_handout_and_spent_countdowns_but_not_the_world(camp, ford):
    camp.do("scene.begin", prepared=ford)
    camp.do("conflict.end")
    camp.do("world.add", kind="handout", name="A toll board")
    camp.do("countdown.mark", countdown=camp.do("countdown.add", name="Dusk", boxes=1))
    camp.do("scene.start", name="The inn")
    play = camp.state.play

    assert (play.scene.name, play.board.zones, play.handout, play.just_ended) == ("The inn", (), None, None)
    assert [one.name for one in (*play.world.values(), *play.countdowns.values())] == [
        "A toll board",
        "The flood",
    ]

    camp.do("scene.end")
    assert camp.state.play.scene is None


def test_naming_the_scene_in_play_clears_nothing(camp):
    camp.do("scene.begin", prepared=camp.do("scene.prepare", name="Camp", zones=[{"name": "Fire"}]))
    camp.do("scene.update", description="Embers.")
    camp.do("scene.update", name="The last camp")
    play = camp.state.play

    assert (play.scene.name, play.scene.description, len(play.board.zones)) == ("The last camp", "Embers.", 1)


def test_prepared_scenes_are_edited_in_place_reordered_and_discarded_with_their_conflict(camp, ford):
    inn, road = (camp.do("scene.prepare", name=name) for name in ("The inn", "The road"))
    camp.do("scene.prepare", name="The burnt inn", prepared=inn)
    camp.do("scene.reorder", prepared=road, place=0)
    assert prepared(camp) == ["The road", "The ford", "The burnt inn"]

    camp.do("scene.reorder", prepared=road, place=99)
    camp.do("scene.discard", prepared=ford)
    assert (prepared(camp), camp.state.play.prepared) == (["The burnt inn", "The road"], {})


def test_a_scene_that_is_saved_without_its_conflict_loses_it(camp, ford):
    camp.do("scene.prepare", name="The ford", prepared=ford)

    assert camp.state.play.prepared == {}


@pytest.mark.parametrize(
    ("fields", "kind", "words"),
    [
        ({"zones": [{"name": "Bank"}, {"name": "bank"}]}, Invalid, "a name of its own"),
        ({"zones": [{"name": "Bank", "next_to": ["Moon"]}]}, AgainstRules, "Moon, which is not a zone"),
        ({"cast": ["nobody"]}, Unknown, "no such character"),
        ({"aspects": [{"name": "Fog"}]}, Invalid, "has no aspects"),
        ({"prepared": "gone"}, Unknown, "no such prepared scene"),
        (
            {"conflict": {"objective": "Win", "parties": [{"name": "Us", "characters": ["x"]}]}},
            Invalid,
            "nitiator",
        ),
        ({"by": "Donna"}, Forbidden, "Only the GM"),
    ],
)
def test_a_scene_that_makes_no_sense_is_refused(camp, fields, kind, words):
    with pytest.raises(kind, match=words):
        camp.do("scene.prepare", name="The ford", **fields)


def test_nobody_starts_in_two_zones(camp):
    zones = [{"name": name, "characters": camp.id(["El"])} for name in ("Bank", "River")]

    with pytest.raises(Invalid, match="El can start in one zone only"):
        camp.do("scene.prepare", name="The ford", zones=zones)


@pytest.mark.parametrize(
    ("type", "fields", "most"),
    [
        ("scene.prepare", {}, limits.PREPARED),
        ("world.add", {"kind": "face"}, limits.WORLD),
        ("countdown.add", {"boxes": 2}, limits.COUNTDOWNS),
    ],
)
def test_each_list_has_its_limit(camp, type, fields, most):
    for _ in range(most):
        camp.do(type, name="One", **fields)

    with camp.refused("limit"):
        camp.do(type, name="One more", **fields)


def test_a_handout_lies_before_the_players_from_its_revealing_until_it_is_put_away_or_hidden(camp):
    letter = camp.do("world.add", kind="handout", name="A letter", hidden=True)
    shown = []
    for type in (
        "world.reveal",
        "world.put_away",
        "world.reveal",
        "world.hide",
        "world.reveal",
        "world.remove",
    ):
        shown.append(camp.state.play.handout)
        camp.do(type, **({} if type == "world.put_away" else {"entry": letter}))

    assert [*shown, camp.state.play.handout] == [None, letter, None, letter, None, letter, None]


def test_a_countdown_is_marked_as_each_full_round_ends_and_its_outcome_comes_out_with_the_last_box(blockade):
    watch = blockade.do("countdown.add", name="Watch", boxes=2, each_round=True, outcome="Dogs", secret=True)
    fuse = blockade.do("countdown.add", name="Fuse", boxes=2)
    seen = {}
    while blockade.state.conflict.round < 5:
        blockade.do("turn.pass", character=blockade.state.conflict.turn)
        now = blockade.state.play.countdowns[watch]
        seen[blockade.state.conflict.round] = (now.marked, now.secret)

    assert len(blockade.state.conflict.order) == len(PILGRIMS + FOLLOWERS)
    assert seen == {1: (0, True), 2: (1, True), 3: (2, False), 4: (2, False), 5: (2, False)}
    assert blockade.state.play.countdowns[fuse].marked == 0


def test_the_gm_sets_the_marks_within_the_boxes(camp):
    fuse = camp.do("countdown.add", name="Fuse", boxes=3, outcome="The mill burns", secret=True)
    camp.do("countdown.mark", countdown=fuse, marked=2)
    with pytest.raises(Invalid, match="from 0 to 3"):
        camp.do("countdown.mark", countdown=fuse, marked=4)
    with pytest.raises(Invalid, match="more boxes than the 2 marked"):
        camp.do("countdown.update", countdown=fuse, boxes=2)

    before = camp.state
    camp.do("countdown.mark", countdown=fuse)
    assert question(before.gm, before, camp.state) == "This shows the outcome of Fuse to everyone. Go ahead?"
    with camp.refused("countdown_full"):
        camp.do("countdown.mark", countdown=fuse)
    camp.do("countdown.mark", countdown=fuse, marked=0)
    assert camp.state.play.countdowns[fuse].marked == 0
