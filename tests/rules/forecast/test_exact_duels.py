"""The forecast against duels that are solved exactly, by arithmetic that uses none of the app's rules."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import sqrt
from typing import NamedTuple

import pytest

from tests.forecasting import forecast, start_duel
from tests.playing import Playing

RUNS = 1_000


def differences(faces, dice):
    """The chance of each difference between two throws."""
    sums = Counter(map(sum, product(faces, repeat=dice)))
    chances = Counter()
    for (one, ways), (other, other_ways) in product(sums.items(), repeat=2):
        chances[one - other] += ways * other_ways / sums.total() ** 2
    return chances


def solve(start, next_states, round_of):
    """Carry each state's chance forward a Turn at a time, until it becomes a `Result`."""
    results, rounds, going, turn = Counter(), Counter(), {start: 1.0}, 0
    while sum(going.values()) > 1e-4:
        going, before = Counter(), going
        for state, chance in before.items():
            for after, odds in next_states(state, turn):
                if isinstance(after, Result):
                    results[after] += chance * odds
                    rounds[round_of(turn)] += chance * odds
                elif chance * odds > 1e-8:
                    going[after] += chance * odds
        turn += 1
    return results, rounds


class Result(NamedTuple):
    winner: int | None
    taken_out: int | None


def assert_agrees(found, results, rounds):
    """Each figure is within three and a half standard errors, and a run, of the exact one."""
    exact = [sum(p for one, p in results.items() if one.winner == side) for side in (0, 1)]
    exact += [sum(p for one, p in results.items() if one.taken_out == side) for side in (0, 1)]
    exact += [rounds[found.first_round + later] for later in range(len(found.endings))]
    counted = [*found.wins, *found.taken_out.values(), *found.endings]

    assert found.runs == RUNS
    assert 0.2 < exact[0] < 0.8, "A one-sided duel would prove little."
    assert counted == [pytest.approx(RUNS * p, abs=3.5 * sqrt(RUNS * p * (1 - p)) + 1) for p in exact]


# Pilgrim's Passages


class Pilgrim(NamedTuple):
    stamina: int
    bonus: int
    points: int
    has_mild: bool


def pilgrims_roll(duellists, turn):
    """Each pays 1 Stamina for 2D6. The loser takes the margin, less 2 for a consequence, which is then −1."""
    bonuses, paid = [one.bonus for one in duellists], set()
    while behind := [
        side
        for side in (0, 1)
        if bonuses[side] < bonuses[1 - side] and duellists[side].points and side not in paid
    ]:
        bonuses[behind[0]] += 2
        paid.add(behind[0])
    for dice, odds in TWO_D6.items():
        after = [
            one._replace(stamina=one.stamina - 1, points=one.points - (side in paid))
            for side, one in enumerate(duellists)
        ]
        lead = dice + bonuses[0] - bonuses[1]
        loser, harm, out = int(lead > 0), abs(lead), None
        hurt = after[loser]
        if harm and hurt.has_mild and harm >= hurt.stamina and harm - 2 < max(1, hurt.stamina):
            hurt, harm = hurt._replace(has_mild=False, bonus=hurt.bonus - 1), max(0, harm - 2)
        after[loser] = hurt._replace(stamina=max(0, hurt.stamina - harm))
        if harm and not after[loser].stamina:
            out = loser
        standing = [side for side in (0, 1) if after[side].stamina] or [
            side for side in (0, 1) if side != out
        ]
        if all(one.stamina for one in after):
            yield tuple(after), odds
        else:
            yield Result(standing[0] if len(standing) == 1 else None, out), odds


TWO_D6 = differences(range(1, 7), 2)


def test_a_duel_of_pilgrims():
    table = Playing("pilgrims")
    traits = [{"name": "Brawling", "grade": 2}, {"name": "Cooking", "grade": 1}]
    items = [{"name": "Staff", "grade": 1, "load": 2}, {"name": "Axe", "grade": 5, "stowed": True}]
    table.do("character.create", name="One", stamina=6, traits=traits, slots=["mild"], fate_points=1)
    table.do("character.create", name="Other", stamina=7, items=items, fate_points=0)
    start_duel(table)
    duellists = Pilgrim(6, 2, 1, True), Pilgrim(7, 3, 0, False)

    # The opening is one Turn, and each Round after it is two.
    assert_agrees(forecast(table, RUNS), *solve(duellists, pilgrims_roll, lambda turn: (turn + 1) // 2))


# Fate


class Fighter(NamedTuple):
    attack: int
    defense: int
    boxes: tuple[int, ...]
    mild: int  # what its free slot absorbs
    points: int  # of which its one aspect takes one in a roll
    free: int = 0  # boosts, and free invokes on the other's consequence


FOUR_DF = differences((-1, 0, 1), 4)


def invoked(attacker, defender, shifts, most):
    """Free invokes go on any change to the hit, and a fate point on whether it is more than `most`."""
    sides, may_pay = [attacker, defender], [attacker.points > 0, defender.points > 0]
    while True:
        for side, each in ((0, 2), (1, -2)):
            one, hit = sides[side], max(0, shifts)
            with_free = max(0, shifts + each * one.free)
            with_all = max(0, shifts + each * (one.free + may_pay[side]))
            decides = (hit > most) != (with_all > most)
            if one.free and (decides or (hit <= most and with_free != hit)):
                sides[side] = one._replace(free=one.free - 1)
            elif decides:
                sides[side], may_pay[side] = one._replace(points=one.points - 1), False
            else:
                continue
            shifts += each
            break
        else:
            return *sides, shifts


def fate_attack(one_box):
    def boxes_for(boxes):
        counts = range(2 if one_box else len(boxes) + 1)
        return sorted((picked for count in counts for picked in combinations(boxes, count)), key=sum)

    def attack(fighters, side):
        hurt = fighters[1 - side]
        ways = [(picked, slot) for slot in (0, hurt.mild) for picked in boxes_for(hurt.boxes)]
        most = max(sum(picked) + slot for picked, slot in ways)
        for dice, odds in FOUR_DF.items():
            attacker, defender = fighters[side], hurt
            attacker, defender, shifts = invoked(
                attacker, defender, dice + attacker.attack - defender.defense, most
            )
            if shifts > most:
                yield Result(side, 1 - side), odds
                continue
            if shifts > 0:
                picked, slot = next(way for way in ways if sum(way[0]) + way[1] >= shifts)
                left = tuple(sorted((Counter(defender.boxes) - Counter(picked)).elements()))
                defender = defender._replace(boxes=left, mild=defender.mild - slot)
                attacker = attacker._replace(free=attacker.free + bool(slot))
            attacker = attacker._replace(free=attacker.free + (shifts == 0))
            defender = defender._replace(free=defender.free + (shifts <= -3))
            yield ((defender, attacker) if side else (attacker, defender)), odds

    outcomes = cache(lambda fighters, side: list(attack(fighters, side)))
    return lambda fighters, turn: outcomes(fighters, turn % 2)


def fate_duel(preset, one, other):
    table = Playing("fate", preset=preset)
    table.seat("Ana")
    table.do("character.create", name="One", seat="ana", skills=one, aspects=["Stubborn"], fate_points=1)
    table.do("character.update", by="GM", character="One", slots=[{"severity": "mild"}])
    table.do("character.create", name="Other", skills=other)
    start_duel(table)
    return forecast(table, RUNS)


def test_a_duel_in_fate_core():
    """Fight defends against Fight, and only Athletics against Shoot. Physique +1 adds a third box."""
    found = fate_duel(
        "core", {"Notice": 1, "Fight": 2, "Athletics": 1}, {"Shoot": 3, "Fight": 2, "Physique": 1}
    )
    fighters = Fighter(2, 1, (1, 2), 2, 1), Fighter(3, 2, (1, 2, 3), 0, 0)

    assert_agrees(found, *solve(fighters, fate_attack(one_box=True), lambda turn: turn // 2 + 1))


def test_a_duel_in_fate_accelerated():
    found = fate_duel("accelerated", {"Quick": 2, "Clever": 1}, {"Forceful": 3})
    fighters = Fighter(2, 2, (1, 2, 3), 2, 1), Fighter(3, 3, (1, 2, 3), 0, 0)

    assert_agrees(found, *solve(fighters, fate_attack(one_box=True), lambda turn: turn // 2 + 1))


def test_a_duel_in_fate_condensed():
    """Whoever ends an exchange picks themselves to open the next, so after the first each attacks twice."""
    found = fate_duel("condensed", {"Notice": 1, "Fight": 2}, {"Fight": 3})
    fighters = Fighter(2, 2, (1, 1, 1), 2, 1), Fighter(3, 3, (1, 1, 1), 0, 0)
    attack = fate_attack(one_box=False)

    results, rounds = solve(
        fighters, lambda state, turn: attack(state, (turn + 1) // 2), lambda turn: turn // 2 + 1
    )

    assert_agrees(found, results, rounds)


DAZED = [{"name": "Dazed", "severity": "moderate", "boxes": 3}]


@pytest.mark.parametrize(
    ("settings", "conditions", "sheet", "most"),
    [
        ({}, None, {}, 2 + 2 + 4 + 6),
        ({"conditions": True}, None, {}, 2 + 2 * (1 + 2 + 3)),
        ({"conditions": True}, DAZED, {}, 2 + 3 * 2),
        ({"extreme_consequences": True}, None, {}, 14 + 8),
        ({"extreme_consequences": True}, None, {"extreme_used": True}, 14),
        ({"extreme_consequences": True}, None, {"seat": None, "full_sheet": True}, 14),
        ({"extreme_consequences": True, "conditions": True}, DAZED, {"armor": 1}, 8 + 8 + 1),
    ],
)
def test_a_duel_that_turns_on_how_much_one_sheet_can_absorb(settings, conditions, sheet, most):
    """The first shot is `most` shifts and the dice. One who outlasts it cannot miss in return."""
    table = Playing("fate", **settings)
    table.do("campaign.conditions", conditions=conditions)
    one = {"seat": table.seat("Ana"), "skills": {"Shoot": 40}, "aspects": ["Knight", "Proud"]}
    table.do("character.create", name="One", **one | sheet)
    table.do("character.create", name="Other", skills={"Notice": 1, "Shoot": most})
    start_duel(table)
    table.do("character.update", by="GM", character="One", fate_points=0)
    stands = sum(odds for dice, odds in FOUR_DF.items() if dice <= 0)

    assert_agrees(forecast(table, RUNS), {Result(0, 1): stands, Result(1, 0): 1 - stands}, Counter({1: 1}))
