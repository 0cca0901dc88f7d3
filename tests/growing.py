"""Ines, Cy's character, made by the book and ready to grow."""

from app.rules.fate import milestones
from app.views.fate.growth_words import each_change
from tests.ferry import Ferry

PYRAMID = {
    "Burglary": 4,
    "Stealth": 3,
    "Rapport": 3,
    "Deceive": 2,
    "Fight": 2,
    "Notice": 2,
    "Lore": 1,
    "Athletics": 1,
    "Contacts": 1,
    "Will": 1,
}
APPROACHES = {"Clever": 3, "Sneaky": 2, "Quick": 2, "Careful": 1, "Flashy": 1}
ASPECTS = [
    "Harbour thief",
    "Owes the Guild",
    "Never a lock too many",
    "Brak's conscience",
    "Salt in the blood",
]
STUNTS = ["Second storey", "Light fingers", "A face in the crowd"]


def made(preset="core", aspects=ASPECTS, skills=None, stunts=STUNTS):
    """The fields of `character.create`."""
    skills = skills or (APPROACHES if preset == "accelerated" else PYRAMID)
    return {"name": "Ines", "aspects": aspects, "skills": skills, "stunts": named(stunts)}


def named(stunts):
    return [{"name": name} for name in stunts]


class Party(Ferry):
    def __init__(self, preset="core", in_play=True, **sheet):
        super().__init__(started=False, preset=preset)
        self.seat("Cy")
        self.do("character.create", by="Cy", **made(preset, **sheet))
        if in_play:
            self.do("session.start")

    def award(self, *kinds):
        for kind in kinds:
            self.do("milestone.award", kind=kind)

    def choose(self, what, **fields):
        self.do(f"milestone.{what}", character="Ines", **fields)

    def rename(self, aspect, name):
        self.choose("rename", aspect=self.aspect(aspect), name=name)

    def edit(self, **fields):
        self.do("character.update", character="Ines", **fields)

    @property
    def ines(self):
        return self.sheet("Ines")

    @property
    def skills(self):
        return {skill.name: skill.rating for skill in self.ines.skills}

    @property
    def growth(self):
        return milestones.growth(self.state, self.id("Ines"))

    @property
    def options(self):
        return [option for one in milestones.owed(self.state, self.id("Ines")) for option in one.options]

    @property
    def reported(self):
        changes = self.state.own.unearned.get(self.id("Ines"))
        return list(each_change(changes)) if changes else []


def meddling(view, chance, words):
    """For the bots: milestones, choices and hand edits, which the rules may refuse."""
    if view["ruleset"] != "fate":
        return []
    pick = chance.choice
    one = pick([one for one in view["characters"] if one["seat"] != view["seat"]] or view["characters"])
    who, skills = {"character": one["id"]}, [*one["skills"], "Drive"]
    stunt = pick([None, *(stunt["id"] for stunt in one["stunts"])])
    aspect = pick(one["aspects"])["id"] if one["aspects"] else "none"
    options = [
        ("milestone.award", {"kind": pick(["minor", "significant", "major"])}),
        ("milestone.raise", who | {"skill": pick(skills)}),
        ("milestone.swap", who | {"skill": pick(skills), "other": pick(skills)}),
        ("milestone.rename", who | {"aspect": aspect, "name": words()}),
        ("milestone.stunt", who | {"stunt": {"name": words(), "bonus": 2}, "replaces": stunt}),
        ("milestone.pass", who),
    ]
    return [options[0], pick(options[1:]), pick(options[1:])]
