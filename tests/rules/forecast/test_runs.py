"""Where a forecast starts from, what counts in it, and what it refuses."""

from random import Random

import pytest

from app.rules.fate.presets import CORE
from app.rules.forecast import runs
from app.rules.forecast.starting import starting_state
from app.rules.refusal import AgainstRules, Unknown
from app.views.rulesets import VIEWS
from tests.blockade import Blockade
from tests.ferry import Ferry
from tests.forecasting import forecast, start_duel
from tests.playing import Playing
from tests.test_bots import GAMES, game


def duel(ruleset, one, other, type="conflict.start", **settings):
    table = Playing(ruleset, **settings)
    table.do("character.create", name="One", **one)
    table.do("character.create", name="Other", **other)
    table.made = start_duel(table, type)
    return table


@pytest.mark.parametrize("ruleset", VIEWS)
def test_a_conflict_can_be_played_out_from_any_moment_that_the_bots_reach(ruleset):
    played_out = 0
    for passage in (
        one for name, seed in GAMES if name == ruleset for one in game(name, seed).table.passages
    ):
        state = passage.after
        conflicts = {None: state.running, **state.play.prepared} if state.running else state.play.prepared
        for prepared, conflict in conflicts.items():
            if len(conflict.parties) > 1 and state.seq % (3 if state.open_rolls else 12) == 0:
                [run] = runs.play_runs(starting_state(state, prepared), 1, seed=state.seq)
                played_out += not run.conflict.running

    assert played_out > 100


def test_the_same_moment_gives_the_same_forecast_and_the_tables_dice_are_left_alone():
    ferry = Ferry()
    state, ferry.dice = ferry.state, Random(3)

    assert forecast(ferry, 5) == forecast(ferry, 5)
    assert (ferry.state, ferry.dice.random()) == (state, Random(3).random())


def test_dice_that_have_fallen_stand():
    ferry = Ferry(started=False, points=0)
    ferry.start(passengers=["Oswin"], crew=["Captain"])
    ferry.do("turn.pass", character="Oswin")
    ferry.roll("attack", 9, "Captain", "Oswin")
    ferry.settle()
    assert ferry.waiting == [("Oswin", "harm")]

    found = forecast(ferry)

    # Nine shifts take two consequences, which are two free invokes for a Captain who was already the better.
    assert found.wins[1] > 35


def test_an_open_offer_is_weighed_as_if_it_had_not_been_made_and_an_accepted_one_stands():
    blockade = Blockade()
    fought_out = forecast(blockade)
    blockade.offer("El", to="Follower 1")
    assert forecast(blockade) == fought_out

    blockade.modify("Follower 1")
    assert forecast(blockade) == fought_out

    blockade.do("modification.accept", character="El")
    assert forecast(blockade).taken_out[blockade.id("El")] == 40 > fought_out.taken_out[blockade.id("El")]


def test_real_dice_that_wait_for_the_throw_are_not_given_away():
    def pilgrims(dice):
        blockade = Blockade(real_dice=True)
        blockade.declare("Donna", violent=True)
        blockade.oppose("Follower 1")
        blockade.justify("Follower 1", label="The high ground", modifier=1)
        blockade.do("roll.ready", character="Donna", dice=dice)
        return starting_state(blockade.state)

    def fate(dice):
        ferry = Ferry(real_dice=True)
        ferry.do(
            "roll.declare", character="Mara", action="attack", skill="Fight", target="Captain", dice=dice
        )
        return starting_state(ferry.state)

    assert pilgrims([1, 1]) == pilgrims([6, 6])
    assert fate([-1] * 4) == fate([1] * 4)


def test_a_mob_counts_with_its_teamwork():
    def wins_against(count):
        fighter = {"skills": {"Fight": 3}}
        return forecast(
            duel("fate", fighter, {"skills": {"Fight": 1}, "mob": {"count": count, "boxes": 0}})
        ).wins[0]

    assert wins_against(1) > 35
    assert wins_against(8) < 5


def test_a_mental_conflict_is_fought_with_provoke_and_will():
    table = Playing("fate")
    table.do("character.create", name="One", skills={"Fight": 8, "Athletics": 8})
    table.do("character.create", name="Other", skills={"Provoke": 8, "Will": 8})
    parties = [{"name": name, "characters": [table.id(name)]} for name in ("One", "Other")]
    table.do("conflict.start", objective="The last word", kind="mental", parties=parties)

    assert forecast(table).wins == (0, 40)


def test_allies_join_a_roll_and_share_its_harm():
    """Three staffs of +5 against none lead by 15, and 2D6 differ by 10 at most, so one Roll ends it."""
    table = Playing("pilgrims")
    staff = [{"name": "Staff", "grade": 5}]
    many = [table.do("character.create", name=f"Guard {n}", stamina=5, items=staff) for n in range(3)]
    knife = [{"name": "Knife", "grade": 1}]
    few = [
        table.do("character.create", name=f"Thief {n}", stamina=3, items=knife, fate_points=0) for n in (1, 2)
    ]
    parties = [{"name": "Guards", "characters": many}, {"name": "Thieves", "characters": few}]
    table.do("conflict.start", objective="Stop them", parties=parties, initiator=many[0])

    found = forecast(table)

    assert (found.wins, found.first_round, found.endings) == ((40, 0), 0, (40,))
    assert list(found.taken_out.values()) == [0, 0, 0, 40, 40]


def test_a_prepared_conflict_is_forecast_as_it_would_begin_even_while_another_runs():
    ferry = Ferry()
    ferry.do("character.create", name="Kraken", skills={"Fight": 20}, visibility="hidden")
    parties = [{"name": name, "characters": [ferry.id(name)]} for name in ("Oswin", "Kraken")]
    scene = ferry.do("scene.prepare", name="Below", conflict={"objective": "Live", "parties": parties})
    ferry.hit(1)

    found = forecast(ferry, prepared=scene)

    assert (found.wins, found.first_round) == ((0, 40), 1)


def test_what_has_no_forecast_says_why():
    ferry = Ferry(started=False)
    calm = ferry.do("scene.prepare", name="Breakfast")
    party = {"name": "Us", "characters": [ferry.id("Mara")]}
    storm = ferry.do("conflict.prepare", objective="Stay afloat", parties=[party], situation="The storm")

    for prepared, code in [(None, "no_conflict"), (calm, "no_conflict"), (storm, "no_forecast")]:
        with pytest.raises(AgainstRules) as refusal:
            starting_state(ferry.state, prepared)
        assert refusal.value.code == code
    with pytest.raises(Unknown):
        starting_state(ferry.state, "nothing")


def test_a_conflict_of_more_than_24_is_refused_before_any_run():
    blockade = Blockade()
    for number in range(18):
        blockade.create(f"Extra {number}")
        blockade.add(f"Extra {number}", "Followers")
    starting_state(blockade.state)
    blockade.create("One more")
    blockade.add("One more", "Followers")

    with pytest.raises(AgainstRules, match="too large to forecast: it has 25 characters"):
        starting_state(blockade.state)


@pytest.mark.parametrize(
    ("ruleset", "sheet"), [("pilgrims", {"stamina": 9_999}), ("fate", {"skills": {"Athletics": 900}})]
)
def test_a_stalemate_is_refused_in_its_first_run(ruleset, sheet):
    start = starting_state(duel(ruleset, sheet, sheet).state)

    with pytest.raises(AgainstRules, match="too long to forecast: a run was a stalemate"):
        next(runs.play_runs(start))


def test_a_long_conflict_gets_fewer_runs_and_a_longer_one_none(monkeypatch):
    """At 1 Stamina each, a run is one Roll: declared, opposed and thrown."""
    sheet = {"stamina": 1}
    start = starting_state(duel("pilgrims", sheet, sheet).state)

    monkeypatch.setattr("app.rules.limits.FORECAST_MOVES", 600)
    assert len(list(runs.play_runs(start))) == 200
    monkeypatch.setattr("app.rules.limits.FORECAST_MOVES", 200)
    with pytest.raises(AgainstRules, match="a run takes more than 2 moves"):
        list(runs.play_runs(start))


EVEN = {"skills": {"Fight": 2}}


def test_a_weapon_counts():
    """At Weapon:9 any tie or better is more than two boxes absorb, so the first Turn ends 58% of the runs."""
    found = forecast(duel("fate", EVEN | {"weapon": 9}, EVEN), 300)

    assert found.wins[0] > 230
    assert found.endings[0] > 0.5 * 300


def test_armor_counts():
    """Whoever goes first would win over half. What armor stops still earns a boost, so they win a few."""
    assert forecast(duel("fate", EVEN, EVEN | {"armor": 9})).wins[0] < 10


def test_a_tied_stunt_counts_and_picks_the_skill():
    stunt = {"name": "Dead eye", "bonus": 20, "skills": ["Shoot"], "actions": ["attack"]}

    found = forecast(duel("fate", EVEN | {"stunts": [stunt]}, EVEN))

    assert (found.wins, found.endings) == ((40, 0), (40,))


def test_renaming_the_skills_changes_nothing():
    table = duel("fate", {"skills": {"Fight": 3}}, {"skills": {"Shoot": 2, "Fight": 3, "Athletics": 1}})
    before = forecast(table)
    names = {"Fight": "Brawl", "Athletics": "Dodge"}

    table.do("campaign.customize", skills=[names.get(skill, skill) for skill in CORE.skills])

    assert table.state.own.sheets[table.id("One")].rating("Brawl") == 3
    assert forecast(table) == before


def test_pilgrims_switches_count():
    """With neither consequences nor the +2, slots and fate points are worth nothing."""
    bare, other = {"stamina": 6, "fate_points": 0}, {"stamina": 6, "items": [{"name": "Staff", "grade": 1}]}
    blessed = bare | {"fate_points": 9, "slots": ["mild", "moderate", "severe"]}

    def wins(sheet, **settings):
        return forecast(duel("pilgrims", sheet, other, **settings), 100).wins

    off = {"consequences": False, "fate_point_bonus": False}
    assert wins(blessed, **off) == wins(bare, **off)
    assert wins(blessed)[0] > wins(bare)[0] + 20
