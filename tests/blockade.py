"""The blockade, the worked example of the rules, laid out in memory and ready for its opening Turn."""

from contextlib import contextmanager

import pytest

from app.rules.checks import invariants
from app.rules.core.vote import yet_to_vote
from app.rules.refusal import AgainstRules
from tests.playing import Playing

PILGRIMS = ("Donna", "Frank", "El")
FOLLOWERS = ("Follower 1", "Follower 2", "Follower 3")

SHEETS = {
    "Donna": {
        "stamina": 9,
        "traits": [{"name": "Brawling", "grade": 1}],
        "items": [{"name": "Knife"}, {"name": "Rope", "load": 1, "stowed": True}],
    },
    "Frank": {
        "stamina": 8,
        "traits": [{"name": "Tracker", "grade": 2}],
        "items": [{"name": "Armor", "load": 1}, {"name": "Bow", "grade": 1, "load": 2, "ammunition": True}],
    },
    "El": {
        "stamina": 5,
        "traits": [{"name": "Lore", "grade": 3}, {"name": "Frail", "grade": -1}],
        "items": [{"name": "Walking stick", "grade": 2, "load": 2}],
    },
    **{name: {"stamina": 6, "items": [{"name": "Quarterstaff", "load": 2}]} for name in FOLLOWERS},
}


class Blockade(Playing):
    """A GM and three players, each named for their character. Traits, items and the like go by name too."""

    def __init__(self, started=True, seed=0, **settings):
        super().__init__("pilgrims", seed, **settings)
        for name in PILGRIMS:
            self.seat(name)
        for name, sheet in SHEETS.items():
            self.do("character.create", by=name if name in PILGRIMS else "GM", name=name, **sheet)
        if started:
            self.start()

    def do(self, type, by=None, **fields):
        for key in fields.keys() & {"trait", "item", "effect", "consequence"}:
            named = (thing.id for thing in self._things(fields.get("character")) if thing.name == fields[key])
            fields[key] = next(named, fields[key])
        return super().do(type, by, **fields)

    def run(self, actor, command):
        made = super().run(actor, command)
        assert invariants.faults(self.state) == []
        return made

    def _things(self, character):
        if sheet := self.state.own.sheets.get(self.id(character)):
            yield from (*sheet.traits, *sheet.items)
        for sheet in self.state.own.sheets.values():
            yield from (*sheet.traits, *sheet.items)
        for anyone in self.state.play.characters.values():
            yield from anyone.consequences
        if conflict := self.state.running:
            yield from (*conflict.effects, *conflict.wounds)

    @contextmanager
    def refused(self, code, kind=AgainstRules):
        with pytest.raises(kind) as refusal:
            yield refusal
        assert refusal.value.code == code, refusal.value.detail

    # The GM

    def start(self, initiator="Donna", parties=None, **fields):
        parties = parties or {"Pilgrims": PILGRIMS, "Followers": FOLLOWERS}
        return self.do(
            "conflict.start",
            objective="Get past the blockade",
            initiator=initiator,
            parties=[{"name": name, "characters": self.id(members)} for name, members in parties.items()],
            **fields,
        )

    def create(self, name, stamina=6, **fields):
        return self.do("character.create", name=name, stamina=stamina, **fields)

    def add(self, name, party, **fields):
        self.do("conflict.add", character=name, party=party, **fields)

    def remove(self, *names):
        for name in names:
            self.do("conflict.remove", character=name)

    def set_stamina(self, name, stamina):
        self.do("character.adjust", character=name, stamina=stamina - self.sheet(name).stamina)

    def set_fate_points(self, name, points):
        self.do("character.update", by="GM", character=name, fate_points=points)

    def wound(self, name, consequence, severity="mild"):
        return self.do("consequence.record", character=name, name=consequence, severity=severity)

    def undo(self):
        self.do("undo")

    # Turns

    def pass_turn(self):
        self.do("turn.pass", character=self.turn)

    def pass_until(self, name):
        while self.turn != name:
            self.pass_turn()

    def finish_round(self):
        """Pass to the end of the Round, and say who had a Turn."""
        number, had_a_turn = self.round, []
        while self.round == number:
            had_a_turn.append(self.turn)
            self.pass_turn()
        return had_a_turn

    # Rolls

    def declare(self, name, contested=True, stakes="Force a way past", **fields):
        return self.do("roll.declare", character=name, stakes=stakes, contested=contested, **fields)

    def oppose(self, name, stakes="Hold the road", **fields):
        self.do("roll.oppose", character=name, stakes=stakes, **fields)

    def decline(self, *names):
        for name in names:
            self.do("roll.decline", character=name)

    def join(self, *names):
        for name in names:
            self.do("roll.join", character=name)

    def justify(self, name, **source):
        return self.do("roll.justify", character=name, **source)

    def ready(self, *names):
        for name in names:
            self.do("roll.ready", character=name)

    def throw(self, *faces):
        """The GM throws, and the dice show these faces: two for each side, the initiator's first."""
        self.dice.faces = list(faces)
        self.do("roll.throw")

    def build_the_roll(self, violent=False):
        """All six in one Roll, as in the rulebook: +5 against +6."""
        self.declare("Donna", violent=violent)
        self.join("Frank", "El")
        self.justify("Frank", item="Armor")
        self.justify("Donna", trait="Brawling")
        self.justify("El", item="Walking stick")
        self.justify("El", trait="Frail")
        self.oppose("Follower 1")
        self.join("Follower 2", "Follower 3")
        for follower in FOLLOWERS:
            self.justify(follower, item="Quarterstaff")

    def take_harm(self, name, **named):
        """As in `take_harm("El", mild="Bruised")`."""
        consequences = [{"severity": severity, "name": words} for severity, words in named.items()]
        self.do("harm.take", character=name, consequences=consequences)

    # Concessions

    def offer(self, name, to, terms="We turn back and leave the cart.", **fields):
        return self.do("concession.offer", character=name, to=to, terms=terms, **fields)

    def accept(self, name):
        self.do("concession.accept", character=name)

    def reject(self, name):
        self.do("concession.reject", character=name)

    def modify(self, name, terms="And the mule."):
        self.do("concession.modify", character=name, terms=terms)

    def cast(self, seat, verdict):
        self.do("vote.cast", by=seat, verdict=verdict)

    def vote(self, **counts):
        """So many of each verdict, from those who have yet to vote, in the order of their seats."""
        verdicts = [verdict for verdict, count in counts.items() for _ in range(count)]
        for seat, verdict in zip(yet_to_vote(self.state)[: len(verdicts)], verdicts, strict=True):
            self.cast(seat.id, verdict)

    def narrate(self, name, text=""):
        self.do("concession.narrate", character=name, text=text)

    # How things stand

    def character(self, name):
        return self.state.play.characters[self.id(name)]

    def sheet(self, name):
        return self.state.own.sheets[self.id(name)]

    def item(self, name, item):
        return next(held for held in self.sheet(name).items if held.name == item)

    def stamina(self, *names):
        return tuple(self.sheet(name).stamina for name in names)

    def happened(self, type):
        """The latest command's events of this type."""
        return [event for event in self.passages[-1].entry.events if event.type == type]

    @property
    def conflict(self):
        return self.state.conflict

    @property
    def round(self):
        return self.conflict.round

    @property
    def turn(self):
        return self.conflict.turn and self.state.name(self.conflict.turn)

    @property
    def order(self):
        return self.names(self.conflict.order)

    @property
    def taken_out(self):
        return self.names(self.conflict.taken_out)

    @property
    def roll(self):
        return self.state.own.roll

    @property
    def modifiers(self):
        return tuple(side.modifier for side in self.roll.sides)

    @property
    def result(self):
        return self.state.own.last_roll.result

    @property
    def concession(self):
        return self.state.play.concession
