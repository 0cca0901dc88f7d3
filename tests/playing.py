"""A campaign played in memory, through the rules alone, so that a test reads like a moment of play."""

from random import Random

from app.rules.core.campaign import Found
from app.rules.core.seats import Join
from app.rules.engine import deadlines, problems
from app.rules.engine.deciding import decide
from app.rules.engine.log import enter, entry_for
from app.rules.engine.waiting import waiting
from app.rules.rulesets import RULESETS
from app.rules.state import Role, Seat


class LoadedDice(Random):
    """Seeded dice that show the faces in `faces` first."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.faces = []

    def randint(self, a, b):
        return self.faces.pop(0) if self.faces else super().randint(a, b)


class Playing:
    """Seats and characters go by name. A seat's id is its name in lower case."""

    NAMING_FIELDS = frozenset({"character", "to", "target", "helps", "initiator", "next", "allies"})

    def __init__(self, ruleset="pilgrims", seed=0, **settings):
        self.ruleset = RULESETS[ruleset]
        self.state = self.ruleset.blank()
        self.dice = LoadedDice(seed)
        self.passages = []
        self.now = 0
        self.run(Seat("gm", "GM", Role.GM), Found(type="campaign.found", name="The Road", settings=settings))

    def seat(self, name, role=Role.PLAYER):
        return self.run(Seat(name.lower(), name, role), Join(type="seat.join"))

    def do(self, type, by=None, **fields):
        """Give a command, by default from the seat that owns its character, else from the GM."""
        fields = {
            key: self.id(value) if key in self.NAMING_FIELDS else value for key, value in fields.items()
        }
        if by:
            actor = self.state.table.seats[by.lower()]
        elif fields.get("character") in self.state.play.characters:
            actor = self.state.owner(fields["character"])
        else:
            actor = self.state.gm
        command = self.ruleset.commands[type]
        if Role.PLAYER not in command.roles and not by:
            actor = self.state.gm
        return self.run(actor, problems.read(command, fields))

    def run(self, actor, command):
        decision = decide(self.state, actor, command, self.dice)
        entry = entry_for(self.state, actor.id, command, decision.events, at=self.now)
        restored = next((p.before.play for p in self.passages if p.entry.seq == entry.undoes), None)
        self.passages.append(enter(self.state, entry, restored, decision.states))
        self.state = self.passages[-1].after
        return decision.made

    def wait(self, seconds):
        """Let time go by in one stride, and then do what the deadlines call for."""
        self.now += seconds
        while command := deadlines.due(self.state, self.now):
            self.run(self.state.gm, command)

    def id(self, name):
        if isinstance(name, list | tuple):
            return [self.id(one) for one in name]
        return next((c.id for c in self.state.play.characters.values() if c.name == name), name)

    def names(self, ids):
        return [self.state.name(character) for character in ids]

    def fate_points(self, *names):
        accounts = (self.ruleset.account(self.state, self.id(name)) for name in names)
        return tuple(self.state.play.points.get(account, 0) for account in accounts)

    @property
    def waiting(self):
        """Who owes what, as (a character's name, or a seat's where there is no character, for)."""
        seats = self.state.table.seats
        return [
            (self.state.name(wait.character) if wait.character else seats[wait.seat].name, wait.owes)
            for wait in waiting(self.state)
        ]
