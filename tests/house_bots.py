"""House rules for bots, read from each ruleset's `Settings`, so that a new setting is played unasked.

bots = Bots(InMemory("fate", 3, **dealt("fate", 3)), 3)
play_changing_rules(bots, 200, seed=3)
"""

from contextlib import suppress
from random import Random
from typing import get_args

from app.rules.fate.presets import CORE
from app.rules.rulesets import RULESETS
from tests.bots import Refused

RESTLESSNESS = 0.06  # the chance, after each command, that the GM changes a setting
_VALUES = {bool: (False, True), int: (0, 90)}


def options(ruleset):
    """Every value of every setting."""
    fields = RULESETS[ruleset].settings.model_fields
    return {
        name: _VALUES.get(field.annotation) or get_args(field.annotation)
        for name, field in fields.items()
        if not field.exclude
    }


def dealt(ruleset, seed):
    """Each setting is dealt from a deck of its own: seeds from 0 up soon meet all its values, and a new
    setting leaves the others as they were."""

    def card(name, values):
        shuffle, place = divmod(seed, len(values))
        return Random(f"{name} {shuffle}").sample(values, len(values))[place]

    return {name: card(name, values) for name, values in options(ruleset).items()}


def play_changing_rules(bots, commands, seed):
    chance, table = Random(f"rules {seed}"), bots.table
    for _ in bots.play(commands):
        if chance.random() < RESTLESSNESS:
            view = table.view()
            name, values = chance.choice(list(options(view["ruleset"]).items()))
            value = chance.choice([one for one in values if one != view["settings"].get(name)])
            command = {"type": "campaign.update", "settings": {name: value}}
            if view["ruleset"] == "fate":
                command["lists"] = chance.choice(["keep", "preset"])
                command = chance.choice([command, command, _new_skills(chance)])
            with suppress(Refused):
                table.give("GM", command)
    return table


def _new_skills(chance):
    """Two skills trade names, and the order may go to another."""
    one, other = chance.sample(["Fight", "Athletics", "Notice", "Physique", "Quick"], 2)
    skills = [{"name": one, "was": other}, {"name": other, "was": one}]
    skills += [{"name": name} for name in CORE.skills if name not in (one, other)]
    roles = {"physical_order": chance.sample(CORE.skills, chance.randint(0, 2))}
    return {"type": "campaign.customize", "skills": skills, "skill_roles": roles}
