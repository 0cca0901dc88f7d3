"""Ratings, gear and tied stunts, as the bots' GM hands them out."""

from app.rules.fate.stunts import ACTIONS


def meddling(view, chance, words):
    """Commands that the GM may try at any moment."""
    if view["ruleset"] != "fate":
        return []
    pick, one = chance.choice, chance.choice(view["characters"])
    who = {"character": one["id"]}

    def ratings():
        return {"weapon": pick([0, 1, 2]), "armor": pick([0, 0, 1, 2])}

    def tie():
        skills = chance.sample(sorted(one["skills"]), min(len(one["skills"]), pick([0, 2])))
        return {"skills": skills, "actions": chance.sample(ACTIONS, pick([0, 1, 3]))}

    piece = ratings() | {"name": words(), "harm": pick(["physical", "physical", "mental", "any"])}
    stunts = [stunt | tie() for stunt in one["stunts"] or [{"name": words(), "bonus": 2}]]
    return [
        ("character.update", who | ratings()),
        ("character.update", who | {"gear": [*one["gear"][-1:], piece]}),
        ("character.update", who | {"stunts": stunts}),
        *(("gear.use", who | {"gear": held["id"], "in_use": not held["in_use"]}) for held in one["gear"]),
    ]
