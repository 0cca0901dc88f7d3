"""Seeded bots that play a ruleset's example with the moves that their views offer, while the GM meddles.

    for given in Bots(InMemory("pilgrims", seed=1), seed=1).play(200): ...
    Bots(OverHttp(client, "pilgrims"), seed=1).play_out(200)

In memory a seed always gives the same game. Over HTTP the server throws its own dice.
"""

import json
from random import Random
from typing import NamedTuple

from app.rules.engine import problems
from app.rules.refusal import Refusal
from app.rules.rulesets import RULESETS
from app.rules.state import Role
from app.views.document import document
from app.views.rulesets import VIEWS
from app.views.viewer import Audience, Viewer
from tests import board_bots, gear_bots, growing, library_bots, mobs, recovering, scenery
from tests.api import Campaign
from tests.playing import Playing

# How a bot fills in what a move `needs`. Any other field is given a few words.
FILLED_IN = {
    "feet": lambda chance: 0,
    "modifier": lambda chance: chance.choice([-7, -2, 1, 3]),
    "difficulty": lambda chance: chance.randint(0, 4),
    "skill": lambda chance: chance.choice(["Fight", "Fight", "Athletics", "Lore"]),
    "grade": lambda chance: -1,
    "severity": lambda chance: "mild",
}
# How keen a bot is on a move, where 1 is usual. Left to chance alone, no Roll would reach its dice.
KEENNESS = {
    "roll.declare": 8,
    "roll.oppose": 8,
    "roll.ready": 3,
    "roll.done": 3,
    "call.answer": 6,
    "call.decline": 0.3,
    "call.excuse": 0.2,
    "call.close": 0.4,
    "call.difficulty": 0.3,
    "contest.roll": 20,
    "contest.forfeit": 0.2,
    "contest.score": 0.2,
    "contest.end": 0.05,
    "contest.escalate": 0.05,
    "roll.split": 8,
    "roll.modify": 0.3,
    "roll.difficulty": 0.3,
    "roll.justify": 2,
    "roll.invoke": 2,
    "vote.cast": 4,
    "concession.reject": 2,
    "concession.modify": 2,
    "modification.reject": 2,
    "concession.offer": 0.2,
    "roll.cancel": 0.2,
    "roll.decline": 0.4,
    "roll.throw": 0.3,
    "roll.push": 0.3,
    "vote.close": 0.3,
    "concession.withdraw": 0.3,
    "conflict.end": 0.1,
    "undo": 0.2,
}


class Refused(Exception):
    pass


class Given(NamedTuple):
    """A command that was accepted, and the name of the seat that gave it."""

    by: str
    command: dict


class InMemory(Playing):
    """A table for bots, through the rules and the views alone. Seats go by name."""

    def __init__(self, ruleset="pilgrims", seed=0, **settings):
        super().__init__(ruleset, seed, **settings)
        self.seats = {"GM": "gm"}

    def join(self, name, role="player"):
        self.seats[name] = self.seat(name, Role(role))
        return self.seats[name]

    def viewer(self, by="GM"):
        seat = self.state.table.seats[self.seats[by]]
        return Viewer(Audience(self.state, seat.is_gm), seat)

    def view(self, by="GM"):
        return document(self.viewer(by))

    def read(self, command):
        return problems.read_json(self.ruleset.commands[command["type"]], json.dumps(command).encode())

    def give(self, by, command):
        try:
            return self.run(self.state.table.seats[self.seats[by]], self.read(command))
        except Refusal as refusal:
            raise Refused(refusal.detail) from None


class OverHttp(Campaign):
    """A table for bots, through the JSON API."""

    def give(self, by, command):
        reply = self.send(by=by, **command)
        if reply.status_code in (403, 404, 409, 422):
            raise Refused(reply.json()["detail"])
        return reply.raise_for_status().json().get("id")


class Bots:
    """The GM, the example's players, and a spectator called Watcher."""

    def __init__(self, table, seed=0, mischief=0.15, ordering=0):
        self.ordering = ordering  # the chance that the next command changes standing orders
        self.table, self.chance, self.mischief = table, Random(seed), mischief
        name = table.view()["ruleset"]
        self.commands, example = RULESETS[name].commands, VIEWS[name].example
        self.names = ["GM", *example.players]
        seats = [table.join(player) for player in example.players]
        table.join("Watcher", "spectator")
        example.stage(lambda type, **fields: table.give("GM", {"type": type, **fields}), seats)
        self.first_undoable = table.view()["seq"] + 1
        self.said = 0

    def play(self, commands):
        """Yields after each command that is accepted."""
        for _ in range(commands):
            view = self.table.view()
            running = view["conflict"] and view["conflict"]["status"] == "running"
            haste = 0.15 if view["settings"].get("contested_anytime") else 0.4  # leave time for a race
            if self.ordering and self.chance.random() < self.ordering:
                given = self._order(view)
            elif not running and not view["waiting"] and self.chance.random() < haste:
                given = self._attempt("GM", self._another_conflict(view))
            else:
                given = self.chance.random() < self.mischief and self._attempt("GM", self._meddling(view))
            yield given or self._move(view)

    def play_out(self, commands):
        list(self.play(commands))
        return self.table

    def filled_in(self, move):
        filled = {
            need: FILLED_IN[need](self.chance) if need in FILLED_IN else self._words()
            for need in move["needs"]
        }
        if "rivals" in filled:
            filled["rivals"] = self._rivals(move["command"]["character"])
        return move["command"] | filled

    def _order(self, view):
        """Mostly for a character, by its player, and mostly to be asked less."""
        pick, one = self.chance.choice, self.chance.choice(view["characters"])
        if self.chance.random() < (0.5 if view["orders_held"] else 0.05):
            return self._attempt("GM", {"type": "orders.hold", "held": not view["orders_held"]})
        fields = {name: pick([True, True, True, False, None]) for name in one["orders"]}
        if "defend_with" in fields:
            fields["defend_with"] = pick([None, "Athletics", *one["skills"]])
        command = {"type": "orders.set", **dict(self.chance.sample(sorted(fields.items()), 3))}
        if self.chance.random() < 0.2:
            return self._attempt("GM", command)
        by = next(name for name, seat in self.table.seats.items() if seat == (one["seat"] or view["seat"]))
        return self._attempt(by, command | {"character": one["id"]})

    def _rivals(self, character):
        seen = self.table.view("Watcher")["characters"]
        able = [one["id"] for one in seen if not one["retired"] and one["condition"] != "spent"]
        others = [who for who in able if who != character]
        return self.chance.sample(others, min(len(others), self.chance.randint(1, 3)))

    def _words(self):
        self.said += 1
        return f"Words <i>{self.said}</i>"

    def _attempt(self, by, command):
        try:
            self.table.give(by, command)
        except Refused:
            return None
        return Given(by, command)

    def _move(self, gms_view):
        """Mostly someone whom play waits on, but anyone may butt in. A move on offer must be accepted."""
        awaited = {wait["seat"] for wait in gms_view["waiting"]}
        eagerness = {
            name: self.chance.random() + 0.6 * (self.table.seats[name] in awaited) for name in self.names
        }
        for name in sorted(self.names, key=eagerness.get, reverse=True):
            view = gms_view if name == "GM" else self.table.view(name)
            moves = [
                move for move in view["moves"] if not move["reason"] and self._is_wanted(move["command"])
            ]
            kinds = list(dict.fromkeys(move["command"]["type"] for move in moves))
            keenness = [KEENNESS.get(kind, 1) for kind in kinds]
            if self.chance.random() < sum(keenness):
                (kind,) = self.chance.choices(kinds, keenness)
                move = self.chance.choice([move for move in moves if move["command"]["type"] == kind])
                command = self.filled_in(move) | {"step": view["step"]}
                if given := self._attempt(name, self._embellished(command, view)):
                    return given
                self.table.give(name, command)
                return Given(name, command)
        return self._attempt(self.chance.choice(self.names), {"type": "chat.say", "text": self._words()})

    def _is_wanted(self, command):
        return command["type"] != "undo" or command["seq"] >= self.first_undoable

    def _embellished(self, command, view):
        """With what a page's form may add to a move, and the rules may refuse."""
        pick, fields = self.chance.choice, self.commands[command["type"]].model_fields
        faces, count = (range(-1, 2), 4) if view["ruleset"] == "fate" else (range(1, 7), 2)
        extras = {
            "violent": self.chance.random() < 0.7,
            "consequences": [{"name": self._words(), "severity": pick(["mild", "moderate", "severe"])}],
            "dice": [pick(faces) for _ in range(count)] if view["settings"]["real_dice"] else None,
        }
        if "benefit" in fields:
            extras["benefit"] = pick(["bonus", "bonus", "reroll"])
        return {field: value for field, value in extras.items() if value and field in fields} | command

    def _another_conflict(self, view):
        cast = [one for one in view["characters"] if not one["retired"]]
        sides = {
            "Heroes": [one["id"] for one in cast if one["seat"] != view["seat"]],
            "Foes": [one["id"] for one in cast if one["seat"] == view["seat"]][-4:],
        }
        command = {"type": "conflict.start", "objective": self._words()}
        match self.chance.randrange(6):
            case 0:
                del sides["Foes"]
                command["situation"] = "The storm"
            case 1:
                sides["Strangers"] = [sides["Foes"].pop()]
        if "initiator" in self.commands["conflict.start"].model_fields:
            command["initiator"] = self.chance.choice([who for side in sides.values() for who in side])
        return command | {"parties": [{"name": name, "characters": side} for name, side in sides.items()]}

    def _meddling(self, view):
        """Something that the GM may try at any moment, though the rules may say no."""
        pick = self.chance.choice
        anyone = {"character": pick(view["characters"])["id"]}
        gms = {"character": pick([one for one in view["characters"] if one["seat"] == view["seat"]])["id"]}
        seat = pick([seat for seat in view["seats"] if seat["role"] != "spectator"])["id"]
        adjustable = self.commands["character.adjust"].model_fields.keys() & {"stamina", "fate_points"}
        party = pick(view["conflict"]["parties"])["name"] if view["conflict"] else "Heroes"
        options = [
            *[("conflict.add", anyone | {"party": party})] * 3,
            *[("character.adjust", anyone | {pick(sorted(adjustable)): pick([-9, -1, 2, 9, 9])})] * 3,
            ("conflict.remove", anyone),
            ("character.update", gms | {"visibility": pick(["open", "veiled", "hidden", "hidden"])}),
            ("consequence.record", anyone | {"name": self._words(), "severity": "mild"}),
            (
                "effect.add",
                pick([anyone, {}]) | {"name": self._words(), "rounds": 2, "modifier": pick([-1, 2])},
            ),
            ("encounter.set", {"every": 1}),
            ("seat.update", {"seat": seat, "away": self.chance.random() < 0.4}),
            ("session.start", {}),
            ("chat.say", {"text": "/roll 2d6+1"}),
        ]
        if view["ruleset"] == "fate":
            known = [*view["scene"]["aspects"], *pick(view["characters"])["aspects"]]
            aspect = {"aspect": pick(known)["id"] if known else "none"}
            options += [
                ("compel.offer", aspect | {"target": anyone["character"], "text": self._words()}),
                ("aspect.add", anyone | {"name": self._words(), "boost": self.chance.random() < 0.5}),
                ("aspect.grant", aspect | {"to": anyone["character"]}),
                ("aspect.hand_over", aspect | gms | {"to": anyone["character"]}),
                ("aspect.remove", aspect),
            ]
        if view["settings"].get("automatic_load"):
            packed = [{"name": f"Sack {n}", "load": pick([0, 1, 4])} for n in range(pick([0, 1, 2]))]
            options += [("character.update", anyone | {"items": packed})] * 2
        options += board_bots.meddling(self.chance, view, self._words)
        if len(view["characters"]) < 9:
            options.append(("character.copy", gms))
        if view["undo"] and view["undo"]["seq"] >= self.first_undoable:
            options += [("undo", {})] * 2
        options += [scenery.meddling(view, self.chance, self._words)] * 6
        options += library_bots.meddling(view, self.chance, self._words)
        options += recovering.meddling(view, self.chance, self._words)
        options += mobs.meddling(view, self.chance)
        options += gear_bots.meddling(view, self.chance, self._words)
        options += growing.meddling(view, self.chance, self._words)
        type, fields = pick(options)
        return {"type": type, **fields}
