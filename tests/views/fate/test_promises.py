"""Seeded bots play, and what each Fate button or odds line promised is held to what then happened."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from app.rules.fate.state import AspectKind
from app.views.fate import chances
from app.views.fate.answering import DefendPrompt
from app.views.fate.invoking import InvokePrompt
from app.views.fate.ruleset import FateViews
from app.views.stage import controls
from app.views.words import percent, signed
from tests import house_bots
from tests.bots import Bots, InMemory

SUMS = Counter(map(sum, product((-1, 0, 1), repeat=4)))


def counted(roll, wanted):
    """The share of all throws in which the shifts are as wanted, with the bonuses that the roll had."""
    acting, opposing = roll.sides
    throws = list(product(*(SUMS.items() if side.dice else [(0, 1)] for side in roll.sides)))
    lead = acting.modifier - opposing.modifier
    good = sum(ways * more for (ours, ways), (theirs, more) in throws if wanted(lead + ours - theirs))
    return percent(Fraction(good, sum(ways * more for (_, ways), (_, more) in throws)))


class Checked(InMemory):
    """Ticks stunts at random, and compares each move with what its seat was shown."""

    def __init__(self, seed, **settings):
        super().__init__("fate", seed, **settings)
        self.chance, self.checks = Random(seed), Counter()

    def give(self, by, command):
        viewer, own = self.viewer(by), self.state.own
        if command["type"] in ("roll.declare", "roll.oppose"):
            stunts = own.sheets[command["character"]].stunts
            ticked = [one.id for one in stunts if self.chance.random() < 0.6]
            tied = {one.id: self.chance.random() < 0.8 for one in stunts}
            command = command | {"stunts": ticked, "tied": tied}
        made = super().give(by, command)
        if check := getattr(self, command["type"].replace("roll.", "check_"), None):
            check(viewer, command)
        if self.state.running and not self.state.conflict.effects and not self.checks["effect"]:
            # Among all that the bots do, an effect is too rare to count on.
            super().give("GM", {"type": "effect.add", "name": "Fog", "rounds": 3, "modifier": -1})
        return made

    def check_declare(self, viewer, command):
        odds = FateViews().preview(viewer, "odds", command | {"shown": command["action"]})
        if "target" not in command:
            roll = self.state.own.last_roll
            assert odds.passive.startswith(f"succeed {counted(roll, lambda shifts: shifts > 0)} ")
            assert odds.passive.endswith(f"fail {counted(roll, lambda shifts: shifts < 0)}")
            self.checks["difficulty"] += 1
        else:
            name = self.state.name(command["target"])
            lines = [
                line.chances
                for line in odds.opposed
                if not line.whom or "more" in line.whom or name in line.whom
            ]
            assert chances.against_defenses(self.state) in lines

    def check_oppose(self, viewer, command):
        roll, who = self.state.own.last_roll, command["character"]
        shown = FateViews().preview(
            viewer,
            "odds",
            {"defending": 1, "character": who, "stunts": command["stunts"], "tied": command["tied"]},
        )
        self.hold_defense(next(one for one in shown.skills + shown.unrated if command["skill"] in one.label))
        defense = roll.sides[1]
        rating = defense.rating + sum(
            one.amount for one in defense.bonuses if one.source in ("stunt", "earlier_teamwork")
        )
        # A share of an attack on several shows no odds for the attacker.
        if not roll.part_of and (
            promised := dict(chances.against_defenses(viewer.state)).get(signed(rating))
        ):
            assert promised == counted(roll, lambda shifts: shifts > 0)
            self.checks["opposed"] += 1
        self.checks.update(bonus.source for side in roll.sides for bonus in side.bonuses)

    def check_decline(self, viewer, command):
        self.hold_defense(
            next(one for one in controls(viewer).prompts if _defends(one, command["character"])).decline
        )

    def hold_defense(self, choice):
        roll = self.state.own.last_roll
        added = roll.weapon.amount - roll.armor.amount

        def holds(shifts):
            return shifts < 0 or (roll.attempt.action == "attack" and shifts + added <= 0)

        assert choice.note.endswith(f" {counted(roll, holds)}")

    def check_ready(self, viewer, command):
        was, now = viewer.state.own, self.state.own
        if now.last_roll.id != command.get("roll", now.last_roll.id) or now.last_roll.held:
            return
        if now.last_roll.stage != "decided" or not self.state.running:
            return
        cards = (one for one in controls(viewer).prompts if isinstance(one, InvokePrompt))
        notes = (c.note for card in cards for c in card.ready if _same(json.loads(c.move.command), command))
        note, roll = next(notes), now.last_roll
        new = [one for one in now.scene.aspects if one not in was.scene.aspects]
        boosts = [one.on for one in new if one.kind is AspectKind.BOOST and one.name != "Time to prepare"]
        assert (len(boosts), roll.target in boosts) == (note.count("boost"), "for the defender" in note)
        assert ("-shift hit" in note and f" {roll.hit}-shift" in note) or not roll.hit
        if roll.attempt.action == "advantage":
            invokes = sum(map(len, now.free_invokes.values())) - sum(map(len, was.free_invokes.values()))
            promised = 2 if "2 free" in note else int("free invoke" in note)
            assert invokes - sum(one.kind is AspectKind.BOOST for one in new) == promised
        self.checks["result"] += 1


def _defends(prompt, who):
    return isinstance(prompt, DefendPrompt) and prompt.character == who


def _same(offered, given):
    return all(offered.get(field) == given.get(field) for field in ("character", "roll", "boost", "cost"))


@pytest.mark.parametrize("seed", range(3))  # which deals each preset once
def test_what_was_promised_is_what_happened(seed):
    bots = Bots(Checked(1, **house_bots.dealt("fate", seed)), seed=1, mischief=0.25)
    checks = house_bots.play_changing_rules(bots, 400, seed).checks

    assert {"difficulty", "opposed", "result", "stunt", "effect"} <= checks.keys()
