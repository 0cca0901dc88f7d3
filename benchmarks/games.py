"""Games recorded in memory by seeded bots, so that none of their thinking falls in a measure."""

import json
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from app.rules.core.campaign import Found
from app.rules.core.seats import Join
from app.rules.engine.command import Command
from app.rules.state import Role, Seat
from app.views.viewer import Audience, Viewer
from benchmarks.cases import CASES, Case, grow, sheet
from benchmarks.dice import dice_for
from benchmarks.script import Fields
from tests.bots import Bots, InMemory

NEWCOMERS = ("Ada", "Bram")  # with an example's three, five players
NOTICED = 12


@dataclass(frozen=True)
class Step:
    """One command, as a page would send it."""

    by: str  # the seat's name
    button: Fields
    entered: Fields  # in the button's form
    step: int
    seq: int  # once it is done
    ordinary: bool  # it neither begins nor ends a conflict

    def with_seats(self, seats: dict[str, str]) -> tuple[Fields, Fields]:
        """Its button and what was entered, with a server's ids for the seats, which are given by name."""
        text = json.dumps([self.button, self.entered])
        for name, seat in seats.items():
            text = text.replace(_stand_in(name), seat)
        button, entered = json.loads(text)
        return button, entered


@dataclass(frozen=True)
class Game:
    name: str
    ruleset: str
    seats: dict[str, str]  # roles by name, after the GM's, in the order of joining
    setup: list[Step]
    play: list[Step]

    @property
    def at_pages(self) -> list[str]:
        return ["GM", *(name for name, role in self.seats.items() if role == "player")]


@cache
def record(ruleset: str, case: str, commands: int, seed: int = 0) -> Game:
    """A table at the limits plays its second half with no conflict."""
    table = _Recorder(ruleset, f"{ruleset} {case} {seed}")
    bots = _Players(table, CASES[case], seed)
    staged = len(table.steps)
    if case == "limits":
        bots.play_out(commands // 2)
        bots.stop_fighting()
    while (missing := staged + commands - len(table.steps)) > 0:
        bots.play_out(missing)
    return Game(table.state.table.name, ruleset, table.roles, table.steps[:staged], table.steps[staged:])


def _stand_in(name: str) -> str:
    return f"seat-of-{name}"


class _Recorder(InMemory):
    def __init__(self, ruleset: str, name: str) -> None:
        super().__init__(ruleset)
        self.state, self.seats = self.ruleset.blank(), {"GM": _stand_in("GM")}
        self.passages = []
        self.run(Seat(_stand_in("GM"), "GM", Role.GM), Found(type="campaign.found", name=name, settings={}))
        self.roles: dict[str, str] = {}
        self.steps: list[Step] = []
        self.pressed: Fields = {}
        for newcomer in NEWCOMERS:
            self.join(newcomer)

    def seat(self, name: str, role: Role = Role.PLAYER) -> Any:
        self.roles[name] = role.value
        return self.run(Seat(_stand_in(name), name, role), Join(type="seat.join"))

    def run(self, actor: Seat, command: Command) -> Any:
        self.dice = dice_for(self.state)  # type: ignore[assignment]
        return super().run(actor, command)

    def viewer(self, by: str = "GM") -> Viewer:
        """Bots overlook all but the first few outside the conflict, which keeps their views small."""
        play, seat = self.state.play, self.state.table.seats[self.seats[by]]
        noticed = {*islice(play.characters, NOTICED), *(play.conflict.members if play.conflict else ())}
        cast = {who: one for who, one in play.characters.items() if who in noticed}
        own = play.own.but(sheets={who: play.own.sheets[who] for who in cast})
        return Viewer(Audience(self.state.but(play=play.but(characters=cast, own=own)), seat.is_gm), seat)

    def give(self, by: str, command: Fields) -> Any:
        before, made = self.state, super().give(by, command)
        fields = {name: value for name, value in command.items() if name != "step"}
        button = self.pressed if self.pressed and self.pressed.items() <= fields.items() else fields
        entered = {name: value for name, value in fields.items() if name not in button}
        ordinary = bool(before.running) == bool(self.state.running)
        self.steps.append(Step(by, button, entered, before.step, self.state.seq, ordinary))
        return made


class _Players(Bots):
    """Bots that keep their table at its size."""

    def __init__(self, table: _Recorder, case: Case, seed: int) -> None:
        super().__init__(table, seed)
        self.case, self.conflicts = case, case.conflicts
        self.names += NEWCOMERS
        ruleset, party = table.state.table.ruleset, table.state.conflict.parties[0]
        for name in NEWCOMERS:
            fields = sheet(ruleset, 6) | ({"stamina": 8} if ruleset == "pilgrims" else {})
            made = self._do("character.create", name=name, seat=table.seats[name], **fields)
            self._do("conflict.add", character=made, party=party)
        grow(case, self._do, lambda: table.state)
        conflict = table.state.conflict
        self.parties = [
            {"name": name, "characters": [who for who in conflict.members if conflict.members[who] == name]}
            for name in conflict.parties
        ]
        self.first_undoable = table.state.seq + 1

    def stop_fighting(self) -> None:
        if self.table.state.running:
            self._do("conflict.end")
        self.conflicts, self.first_undoable = False, self.table.state.seq + 1

    def filled_in(self, move: Fields) -> Any:
        self.table.pressed = move["command"]
        return super().filled_in(move)

    def _do(self, type: str, **fields: object) -> Any:
        return self.table.give("GM", {"type": type, **fields})

    def _is_wanted(self, command: Fields) -> Any:
        shrinks = command["type"] == "scene.end" or (
            command["type"] == "conflict.end" and self.case.in_conflict
        )
        return not shrinks and super()._is_wanted(command)

    def _attempt(self, by: str, command: Fields) -> Any:
        if command["type"] == "conflict.start" and not self.conflicts:
            return None
        if command["type"] == "conflict.start" and self.case.in_conflict:
            command = command | {"parties": self.parties, "situation": None}
        return super()._attempt(by, command)
