import pytest

from app.rules.fate.nameless import READY_MADE
from app.rules.fate.state import Mob
from app.rules.refusal import AgainstRules, Forbidden, Invalid
from app.views.document import document
from app.views.fate import chances
from app.views.story import lines_of
from app.views.viewer import Audience, Viewer
from tests.ferry import Ferry, dice


class Alley(Ferry):
    """The passengers against one mob, called Thugs."""

    NAMING_FIELDS = Ferry.NAMING_FIELDS | {"into"}

    def __init__(self, count=4, boxes=0, skills=None, **settings):
        super().__init__(started=False, points=0, **settings)
        mob = {"count": count, "boxes": boxes}
        self.do("character.create", name="Thugs", skills=skills or {"Fight": 1}, mob=mob)
        self.start(crew=("Thugs",))

    def mob(self, name="Thugs"):
        return self.state.own.mobs.get(self.id(name))

    def strike(self, shifts, character="Mara", target="Thugs"):
        """They do not defend, and the dice fall so that the hit is of this size."""
        self.do("roll.declare", character=character, action="attack", skill="Fight", target=target)
        self.dice.faces = dice(shifts - self.sheet(character).rating("Fight"))
        self.do("roll.decline", character=target)
        self.settle()

    def defense(self, skill="Fight", name="Thugs"):
        """What they add to the dice. The roll is taken back."""
        self.do("roll.declare", character=self.turn, action="attack", skill="Fight", target=name)
        self.do("roll.oppose", character=name, skill=skill)
        modifier = self.state.own.last_roll.sides[1].modifier
        self.do("undo"), self.do("undo")
        return modifier

    def seen_by(self, seat):
        seat = self.state.table.seats[seat]
        return Viewer(Audience(self.state, seat.is_gm), seat)

    def keys(self, seat, name="Thugs"):
        return next(one for one in document(self.seen_by(seat))["characters"] if one["name"] == name)


def test_cores_own_example_of_six_thugs():
    alley = Alley(6, skills={"Fight": 1, "Notice": 1})
    assert alley.order == ["Thugs", "Mara", "Oswin"]  # Notice +1 and five helpers, before Mara's +4

    alley.do("mob.split", character="Thugs")
    alley.pass_to("Mara")
    assert (alley.defense(), alley.defense(name="Thugs 2")) == (3, 3)

    alley.strike(1)
    assert (alley.mob().count, alley.defense()) == (2, 2)
    alley.strike(2, "Oswin", "Thugs 2")
    assert (alley.mob("Thugs 2").count, alley.turn) == (1, "Thugs 2")

    alley.do("mob.merge", character="Thugs 2", into="Thugs")
    assert (alley.mob().count, alley.state.conflict.round) == (3, 2)
    assert alley.order == ["Mara", "Oswin", "Thugs"]  # a tie with Oswin's +3, which the player wins


@pytest.mark.parametrize(
    ("preset", "skilled", "unskilled"),
    [("core", 2 + 4, 0), ("condensed", 2 + 2, 0), ("accelerated", 2 + 4, 4)],
)
def test_the_bonus_is_the_presets_teamwork(preset, skilled, unskilled):
    alley = Alley(5, skills={"Fight": 2}, preset=preset)
    alley.pass_to("Mara")

    assert (alley.defense("Fight"), alley.defense("Lore")) == (skilled, unskilled)


def test_in_condensed_a_mobs_own_teamwork_counts_towards_the_cap():
    alley = Alley(2, preset="condensed")
    alley.do("conflict.add", character="Deckhand", party="Crew")
    alley.do("turn.first", character="Thugs")
    alley.do("roll.declare", character="Thugs", action="attack", skill="Fight", target="Mara")

    with pytest.raises(AgainstRules, match="Teamwork adds no more"):
        alley.do("roll.help", character="Deckhand", helps="Thugs")


@pytest.mark.parametrize(
    ("boxes", "hit", "left"),
    [(0, 3, Mob(1, 0)), (1, 1, Mob(4, 1, 1)), (1, 2, Mob(3, 1)), (1, 5, Mob(2, 1, 1)), (2, 5, Mob(3, 2, 2))],
)
def test_a_hit_overflows_and_nobody_is_asked(boxes, hit, left):
    alley = Alley(4, boxes)

    alley.strike(hit)

    assert (alley.mob(), alley.waiting) == (left, [("Oswin", "turn")])


def test_stress_counts_towards_the_next_hit_until_the_conflict_ends():
    alley = Alley(4, 2)
    alley.strike(2)
    alley.strike(2, "Oswin")
    assert alley.mob() == Mob(3, 2, 1)

    alley.do("conflict.end")
    assert alley.mob() == Mob(3, 2)


def test_a_mob_takes_its_share_of_an_attack_on_several():
    alley = Alley(4)
    alley.do("conflict.add", character="Deckhand", party="Crew")
    alley.dice.faces = dice(1)  # with Fight +3
    alley.do("roll.spread", character="Mara", skill="Fight")
    alley.settle()
    alley.do("roll.split", character="Mara", shares={alley.id("Thugs"): 3, alley.id("Deckhand"): 1})

    alley.dice.faces = dice(-3)  # with Fight +1 and three helpers
    alley.do("roll.oppose", character="Thugs", skill="Fight")
    alley.dice.faces = dice(1)
    alley.do("roll.oppose", character="Deckhand", skill="Fight")
    alley.settle()

    assert (alley.mob().count, alley.turn) == (2, "Oswin")


def test_the_last_member_takes_the_mob_out_and_an_undo_brings_them_back():
    alley = Alley(2, 1)

    alley.strike(7)

    assert (alley.mob(), alley.state.conflict.winner) == (Mob(0, 1), "Passengers")
    alley.do("undo")
    assert alley.mob() == Mob(2, 1)


def test_the_table_counts_heads_but_sees_no_boxes_behind_a_veil():
    alley = Alley(4, 2)
    alley.strike(4)

    line = next(one for one in lines_of(alley.passages[-1]) if "takes out" in one.gm)
    assert line.table == "The 4-shift hit takes out 1 of Thugs, which leaves 3."
    assert line.gm == f"{line.table} The next has 1 stress."
    assert (alley.keys("ana")["mob"], "mob_stress" in alley.keys("ana")) == ({"count": 3}, False)
    assert (alley.keys("gm")["mob"], alley.keys("gm")["mob_stress"]) == ({"count": 3, "boxes": 2}, 1)


@pytest.mark.parametrize(
    ("preset", "worth"), [("core", [0, 3, 4]), ("condensed", [0, 2, 4]), ("accelerated", [2, 3, 4])]
)
def test_the_odds_of_attacking_a_mob_allow_for_its_teamwork(preset, worth):
    """Three who defend at +0, +1 and +2 are worth one who defends at these ratings."""
    alley = Alley(3, preset=preset)
    alley.do("conflict.add", character="Deckhand", party="Crew")
    alley.pass_to("Mara")
    picks = chances.Picks(character=alley.id("Mara"), shown="attack", skill="Fight")

    mob, alone = chances.of_declaring(alley.seen_by("ana"), picks, alley.id(["Thugs", "Deckhand"])).opposed

    assert [odds for _, odds in mob.chances[:3]] == [alone.chances[rating][1] for rating in worth]


def test_the_gm_sets_what_is_counted_and_a_player_cannot():
    alley = Alley(4, 2)
    alley.do("character.update", character="Thugs", mob={"count": 7}, mob_stress=2)
    assert alley.mob() == Mob(7, 2, 2)
    alley.do("character.update", character="Thugs", mob={"count": 7, "boxes": 1}, mob_stress=2)
    assert alley.mob() == Mob(7, 1, 1)
    alley.do("character.copy", character="Thugs")
    alley.do("character.update", character="Thugs", mob={})
    assert (alley.mob(), alley.mob("Thugs 2")) == (None, Mob(7, 1))

    alley.do("character.update", character="Mara", mob={})
    with pytest.raises(Forbidden):
        alley.do("character.update", character="Mara", mob={"count": 9})


@pytest.mark.parametrize("mob", [{"count": 0}, {"count": 101}, {"count": 2, "boxes": 3}, {"boxes": 1}])
def test_what_is_no_mob_is_refused(quay, mob):
    with pytest.raises(Invalid):
        quay.do("character.create", name="Rats", mob=mob)


def test_splitting_gives_no_second_turn_to_those_who_have_acted():
    alley = Alley(5, skills={"Notice": 1})
    alley.do("turn.pass", character="Thugs")

    alley.do("mob.split", character="Thugs", count=4)

    assert (alley.mob().count, alley.mob("Thugs 2").count) == (1, 4)
    assert (alley.order, alley.state.conflict.has(alley.id("Thugs 2"))) == (["Thugs", "Mara", "Oswin"], True)


def test_what_cannot_split_or_merge():
    alley = Alley(4)
    alley.do("mob.add", kind="guards")
    alley.do("character.copy", character="Thugs")

    def code(type, **fields):
        with pytest.raises(AgainstRules) as refused:
            alley.do(type, **fields)
        return refused.value.code

    assert code("mob.split", character="Thugs", count=4) == "mob_too_small"
    assert code("mob.split", character="Captain") == "not_a_mob"
    assert code("mob.merge", character="Thugs", into="Guards") == "mobs_differ"
    assert code("mob.merge", character="Thugs", into="Thugs") == "mobs_differ"
    assert code("mob.merge", character="Thugs", into="Thugs 2") == "not_an_ally"
    alley.do("roll.declare", character="Mara", action="attack", skill="Fight", target="Thugs")
    assert code("mob.split", character="Thugs") == "roll_open"


@pytest.mark.parametrize("preset", ["core", "accelerated"])
@pytest.mark.parametrize("kind", READY_MADE)
def test_the_ready_made_keep_to_cores_three_grades(preset, kind):
    quay = Ferry(started=False, preset=preset)

    who = quay.do("mob.add", kind=kind)

    ratings = [skill.rating for skill in quay.state.own.sheets[who].skills]
    assert (ratings, quay.state.own.mobs[who]) in (
        ([1, 1], Mob(4, 0)),
        ([2, 1, 1], Mob(4, 1)),
        ([3, 2, 1, 1], Mob(4, 2)),
    )


def test_a_ready_made_mob_and_its_half_join_the_scene_the_zone_and_the_opposition(quay):
    quay.do("scene.start", name="The quay")
    zone = quay.do("zone.add", name="Gangplank")
    quay.start()

    both = [quay.do("mob.add", kind="toughs", zone=zone), quay.do("mob.split", character="Toughs")]

    play = quay.state.play
    assert [(play.conflict.members[who], play.board.positions[who]) for who in both] == [("Crew", zone)] * 2
    assert quay.names(play.scene.cast)[-2:] == quay.order[-2:] == ["Toughs", "Toughs 2"]


def test_accelerateds_group_of_mooks_has_a_box_for_every_two_and_no_teamwork():
    quay = Ferry(started=False, preset="accelerated")

    quay.do("mob.add", kind="toughs", as_group=True)

    assert (quay.tracks("Toughs"), quay.state.own.mobs) == ({"stress": [1, 2]}, {})
    assert [skill.rating for skill in quay.sheet("Toughs").skills] == [2, 2, -2]
