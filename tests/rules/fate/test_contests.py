"""Contests. Mara has Athletics +2 and Fight +3, Oswin Fight +1, the Captain Fight +2, a Deckhand Fight +1."""

import pytest

from app.rules.refusal import Refusal
from app.views.document import document
from app.views.story import lines_of
from app.views.viewer import Audience, Viewer
from tests.ferry import Ferry, dice

SIDES = {"Passengers": ["Mara", "Oswin"], "Crew": ["Captain", "Deckhand"]}


class Chase(Ferry):
    """With no `points`, nobody has anything to invoke with, so an exchange ends as its dice fall."""

    def __init__(self, sides=SIDES, points=0, preset="core", difficulties=(), **fields):
        super().__init__(started=False, points=points, preset=preset, real_dice=True)
        if not points:
            self.do("character.update", character="Captain", fate_points=0)
        parties = [{"name": name, "characters": self.id(members)} for name, members in sides.items()]
        for party, difficulty in zip(parties, difficulties, strict=False):
            party["difficulty"] = difficulty
        self.do("contest.start", objective="Reach the boat", parties=parties, **fields)

    def run_at(self, total, name, **fields):
        faces = dice(total - self.sheet(name).rating("Fight"))
        self.do("contest.roll", character=name, skill="Fight", dice=faces, **fields)

    def exchange(self, **totals):
        for name, total in totals.items():
            self.run_at(total, name)

    def risk(self, shifts, name="Mara"):
        self.attempt("advantage", shifts, name, aspect="Mud in the eyes")

    def view(self, seat="ana"):
        return document(Viewer(Audience(self.state, gm=False), self.state.table.seats[seat]))

    @property
    def score(self):
        return list(self.view()["contest"]["victories"].values())

    @property
    def told(self):
        return " ".join(line.table for line in lines_of(self.passages[-1]) if line.tone != "silent")


def refused(code):
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code)


def test_the_chase_that_core_plays_out():
    chase = Chase({"Mara": ["Mara"], "Captain": ["Captain"]}, points=3)
    for mara, captain, score in ((1, 3, [0, 1]), (5, 2, [2, 1]), (3, 3, [2, 1])):
        chase.exchange(Mara=mara, Captain=captain)
        chase.settle()
        assert chase.score == score
    assert "Exchange 3: a tie, and a twist. Mara 2, Captain 1." in chase.told
    assert chase.waiting == [("Mara", "contest"), ("Captain", "contest")]
    chase.do("contest.twist", name="Magical distortions")

    chase.exchange(Mara=4, Captain=4)
    chase.invoke("Mara", "Smuggler")
    chase.invoke("Mara", "Magical distortions")
    assert "Now +8 against +4" in chase.told
    chase.settle()

    contest = chase.view()["contest"]
    assert (contest["status"], contest["winner"], chase.score) == ("ended", "Mara", [4, 1])
    assert (chase.fate_points("Mara"), chase.waiting) == ((1,), [])


def test_the_dice_stay_unseen_and_nobody_invokes_until_every_side_has_rolled():
    chase = Chase(points=3)
    step = chase.state.step
    chase.run_at(5, "Mara", step=step)

    assert "dice" not in chase.view("ben")["roll"]["sides"][0]
    assert chase.waiting == [("Captain", "contest"), ("Deckhand", "contest")]
    with refused("dice_not_thrown"):
        chase.invoke("Mara", "Smuggler")
    with refused("has_acted"):
        chase.run_at(1, "Oswin")
    chase.run_at(2, "Deckhand", step=step)
    assert chase.waiting == [("Mara", "ready"), ("Deckhand", "ready")]


def test_an_invoke_asks_the_other_side_again_and_its_point_is_paid_when_the_contest_ends():
    chase = Chase(points=3)
    chase.exchange(Mara=3, Captain=2)
    chase.do("roll.ready", character="Mara")

    chase.invoke("Deckhand", "Owes everyone")

    assert chase.waiting == [("Mara", "ready"), ("Captain", "ready")]
    with refused("stale"):
        chase.do("roll.ready", character="Mara", changes=0)
    chase.settle()
    assert (chase.score, chase.fate_points("Mara")) == ([0, 1], (3,))
    chase.do("contest.end")
    assert chase.fate_points("Mara") == (4,)


@pytest.mark.parametrize(
    ("totals", "score"), [((6, 4, -1), [1, 0, 0]), ((6, 3, 3), [2, 0, 0]), ((0, 4, 4), [0, 0, 0])]
)
def test_among_three_style_is_a_lead_of_three_over_the_next_best(totals, score):
    names = ("Mara", "Oswin", "Captain")
    chase = Chase({name: [name] for name in names})

    chase.exchange(**dict(zip(names, totals, strict=True)))

    assert (chase.score, chase.view()["contest"]["twist"]) == (score, not any(score))


@pytest.mark.parametrize(
    ("preset", "difficulties", "totals", "score"),
    [
        ("core", (2, 2), (5, 4), [2, 0]),
        ("core", (2, 2), (6, 5), [1, 0]),  # both with style
        ("condensed", (2, 2), (6, 5), [1, 0]),
        ("accelerated", (2, 2), (6, 5), [2, 0]),
        ("core", (4, 1), (4, 3), [0, 1]),  # the most shifts
        ("condensed", (4, 1), (4, 3), [1, 0]),  # the highest effort
    ],
)
def test_against_difficulties(preset, difficulties, totals, score):
    chase = Chase(preset=preset, difficulties=difficulties)

    chase.exchange(Mara=totals[0], Captain=totals[1])

    assert chase.score == score


def test_a_situation_races_at_its_difficulty_and_can_win():
    chase = Chase({"Passengers": ["Mara"]}, situation="The tide", difficulty=3, victories=2)
    chase.exchange(Mara=4)
    chase.exchange(Mara=0)

    assert (chase.score, chase.view()["contest"]["winner"]) == ([1, 2], "The tide")


def test_teamwork_adds_one_from_those_of_the_side_who_have_the_skill():
    chase = Chase()
    chase.run_at(2, "Captain")
    with refused("not_an_ally"):
        chase.do("roll.help", character="Oswin", helps="Captain")
    chase.do("roll.help", character="Deckhand", helps="Captain")

    chase.run_at(3, "Mara", teamwork=True)

    assert "Mara rolls Great (+4)" in chase.told
    assert "Captain rolls Good (+3)" in chase.told
    assert chase.score == [1, 0]


@pytest.mark.parametrize("preset", ["core", "accelerated"])
def test_whoever_fails_at_an_advantage_neither_rolls_nor_helps(preset):
    chase = Chase(preset=preset)
    chase.risk(-1, "Oswin")
    with refused("has_acted"):
        chase.run_at(1, "Oswin")

    chase.run_at(3, "Mara", teamwork=True)
    with refused("has_acted"):
        chase.do("roll.help", character="Oswin", helps="Mara")
    chase.run_at(3, "Captain")

    assert chase.score == [0, 0]
    assert ("Oswin", "contest") in chase.waiting


def test_a_tie_at_an_advantage_keeps_the_roll_and_each_has_one_try():
    chase = Chase()
    chase.risk(0)

    assert ("Mara", "contest") in chase.waiting
    with refused("has_acted"):
        chase.risk(3)


@pytest.mark.parametrize(("cost", "score"), [(False, [0, 1]), (True, [0, 0])])
def test_in_condensed_the_side_forfeits_or_gives_a_free_invoke(cost, score):
    chase = Chase(preset="condensed")
    chase.run_at(-1, "Captain")
    chase.risk(-1)
    assert chase.waiting == [("Mara", "ready")]

    chase.do("roll.ready", character="Mara", cost=cost)

    assert chase.score == score
    assert chase.placed == ([("situation", "Mud in the eyes", None, ["GM"])] if cost else [])


def test_a_side_that_has_rolled_still_defends_against_an_advantage():
    chase = Chase()
    chase.run_at(2, "Captain")

    chase.roll("advantage", 1, aspect="Mud in the eyes")

    assert chase.placed == [("situation", "Mud in the eyes", "Captain", ["Mara"])]
    assert chase.waiting == [("Mara", "contest"), ("Oswin", "contest")]


def test_an_attack_needs_the_contest_to_become_a_conflict():
    chase = Chase()
    chase.run_at(2, "Captain")
    with refused("contest_running"):
        chase.roll("attack", 1)

    chase.do("contest.escalate", kind="mental")

    view = chase.view()
    assert (view["contest"]["status"], view["roll"]) == ("ended", None)
    assert [party["name"] for party in view["conflict"]["parties"]] == ["Passengers", "Crew"]
    assert chase.turn == "Captain"  # the best Empathy
    chase.do("undo")
    assert chase.waiting == [("Mara", "contest"), ("Oswin", "contest")]


def test_the_gm_sets_the_victories():
    chase = Chase()
    chase.do("contest.score", party="Crew", victories=2)
    with refused("gm_only"):
        chase.do("contest.score", by="Ana", party="Passengers", victories=3)
    with refused("not_found"):
        chase.do("contest.score", party="Gulls", victories=1)
    assert chase.view()["contest"]["status"] == "running"

    chase.do("contest.score", party="Crew", victories=3)

    assert "goes to Crew: Passengers 0, Crew 3." in chase.told
    with refused("no_contest"):
        chase.run_at(3, "Mara")


def test_nobody_is_hidden_in_mid_contest_and_a_new_scene_ends_it():
    chase = Chase()
    with refused("in_play"):
        chase.do("character.update", character="Deckhand", visibility="hidden")
    chase.do("scene.end")

    chase.do("character.update", character="Deckhand", visibility="hidden")

    contest = chase.view()["contest"]
    assert (contest["status"], contest["parties"][1]["characters"]) == ("ended", chase.id(["Captain"]))


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"sides": {"Passengers": ["Mara"]}}, "no_opposition"),
        ({"sides": {"Us": ["Mara"], "Them": ["Mara"]}}, "invalid"),
        ({"situation": "The tide"}, "invalid"),
        ({"difficulties": [2]}, "invalid"),
        ({"victories": 0}, "invalid"),
    ],
)
def test_a_contest_that_makes_no_sense(fields, code):
    with refused(code):
        Chase(**fields)
