"""A Fate table: two passengers against the night ferry's crew."""

from app.rules.checks.invariants import faults
from app.rules.fate import aspects, stress
from app.rules.fate.presets import in_force
from app.views.fate.example import EXAMPLE
from tests.api import Campaign
from tests.playing import Playing


def dice(total):
    """Four Fate dice that add up to this."""
    return [1 if total > 0 else -1] * abs(total) + [0] * (4 - abs(total))


class Ferry(Playing):
    """Mara (Ana's) and Oswin (Ben's) face the Captain and a Deckhand. They act in that order."""

    NAMING_FIELDS = Playing.NAMING_FIELDS | {"holder"}

    def __init__(self, started=True, points=3, **settings):
        super().__init__("fate", **settings)
        self.seat("Ana")
        self.seat("Ben")
        self.create("Mara", "ana", ["Smuggler", "Owes everyone"], points, Notice=4, Fight=3, Athletics=2)
        self.create("Oswin", "ben", ["Disgraced scholar"], points, Notice=3, Fight=1, Will=3, Empathy=2)
        self.create("Captain", None, ["Iron hand"], None, Notice=2, Fight=2, Physique=1, Empathy=3)
        self.create("Deckhand", None, [], None, Fight=1)
        self.do("character.update", character="Captain", full_sheet=True)
        if started:
            self.start()
            if not points:
                self.do("character.update", character="Captain", fate_points=0)

    def run(self, actor, command):
        made = super().run(actor, command)
        assert faults(self.state) == []
        return made

    def create(self, name, seat, texts=(), points=None, **skills):
        self.do("character.create", name=name, seat=seat, aspects=texts, skills=skills, fate_points=points)

    def start(self, kind="physical", passengers=("Mara", "Oswin"), crew=("Captain", "Deckhand")):
        parties = {"Passengers": passengers, "Crew": crew}
        listed = [{"name": name, "characters": self.id(members)} for name, members in parties.items()]
        self.do("conflict.start", objective="Take the wheel", kind=kind, parties=listed)

    def roll(self, action, shifts, character="Mara", target="Captain", **fields):
        """Both sides roll Fight, and the dice fall so that the initiator is ahead by `shifts`."""
        self.do("roll.declare", character=character, action=action, skill="Fight", target=target, **fields)
        lacking = shifts - self.sheet(character).rating("Fight") + self.sheet(target).rating("Fight")
        own = max(-4, min(4, lacking))
        self.dice.faces = dice(own) + dice(own - lacking)
        self.do("roll.oppose", character=target, skill="Fight")

    def attempt(self, action, shifts, character="Mara", **fields):
        """The same against a difficulty."""
        self.dice.faces = dice(0)
        difficulty = self.sheet(character).rating("Fight") - shifts
        self.do(
            "roll.declare", character=character, action=action, skill="Fight", difficulty=difficulty, **fields
        )

    def settle(self):
        while asked := [name for name, owes in self.waiting if owes == "ready"]:
            self.do("roll.ready", character=asked[0])

    def hit(self, shifts, character="Mara", target="Captain", **fields):
        self.roll("attack", shifts, character, target, **fields)
        self.settle()

    def invoke(self, character, aspect, **fields):
        self.do("roll.invoke", character=character, aspect=self.aspect(aspect), **fields)

    def absorb(self, character, *boxes, **consequences):
        named = [{"severity": severity, "name": name} for severity, name in consequences.items()]
        self.do("harm.take", character=character, boxes=boxes, consequences=named)

    def pass_to(self, name):
        while self.turn != name:
            self.do("turn.pass", character=self.turn)

    @property
    def turn(self):
        return self.state.name(self.state.conflict.turn)

    @property
    def order(self):
        return self.names(self.state.conflict.order)

    @property
    def shifts(self):
        return self.state.own.last_roll.shifts

    @property
    def placed(self):
        """Each situation aspect and boost, as (kind, name, whom it sits on, who holds its free invokes)."""
        return [
            (aspect.kind, aspect.name, aspect.on and self.state.name(aspect.on), self.holders(aspect.name))
            for aspect in self.state.own.scene.aspects
        ]

    def sheet(self, name):
        return self.state.own.sheets[self.id(name)]

    def aspect(self, name):
        return next(aspect.id for aspect in aspects.everywhere(self.state) if aspect.name == name)

    def holders(self, name):
        held_by = aspects.holders(self.state, self.aspect(name))
        return ["GM" if holder == "pool" else self.state.name(holder) for holder in held_by]

    def tracks(self, name):
        return {t.name: list(t.boxes) for t in stress.tracks(in_force(self.state), self.sheet(name))}

    def ticks(self, name):
        return [(tick.track, tick.box) for tick in self.sheet(name).ticks]

    def free_slots(self, name):
        return [(slot.severity, slot.track) for slot in stress.free_slots(self.state, self.id(name))]


def crossing(client, **settings):
    """The home page's example over HTTP, with real dice. Mara has the Turn, and then Captain Rusk."""
    campaign = Campaign(client, "fate", EXAMPLE.name, **{"real_dice": True} | settings)
    seats = [campaign.join(player) for player in EXAMPLE.players]
    EXAMPLE.stage(lambda type, **fields: campaign.do(type, **fields).get("id"), seats)
    return campaign
