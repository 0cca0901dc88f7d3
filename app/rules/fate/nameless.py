"""Ready-made nameless opposition, in the three grades of Core's "Nameless NPCs". The characters are ours."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Literal

from pydantic import Field

from app.rules.core import board, copying
from app.rules.core.conflict import AddToConflict
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.problems import read
from app.rules.fate import sheets
from app.rules.fate.regrouping import Members, join_scene
from app.rules.fate.state import FateGame, FateSettings, FateState, is_players
from app.rules.refusal import Invalid
from app.rules.state import Conflict
from app.rules.values import Id, Name, Value


class Grade(IntEnum):
    """Its best skill. Each member has one stress box fewer than that."""

    AVERAGE = 1
    FAIR = 2
    GOOD = 3


class Nameless(Value):
    name: str
    grade: Grade
    aspect: str
    skills: tuple[str, ...]  # the best first
    approaches: tuple[str, ...]  # likewise, and last what they are bad at

    def ratings(self, state: FateState) -> dict[str, int]:
        names = self.approaches[:-1] if has_approaches(state) else self.skills
        return {name: max(1, self.grade - place) for place, name in enumerate(names)}


READY_MADE: Mapping[str, Nameless] = {
    "toughs": Nameless(
        "Toughs", Grade.AVERAGE, "Brave in a crowd", ("Fight", "Athletics"), ("Forceful", "Flashy", "Clever")
    ),
    "locals": Nameless(
        "Angry locals",
        Grade.AVERAGE,
        "Somebody has to pay",
        ("Provoke", "Fight"),
        ("Flashy", "Forceful", "Careful"),
    ),
    "guards": Nameless(
        "Guards",
        Grade.FAIR,
        "Orders are orders",
        ("Fight", "Notice", "Athletics"),
        ("Forceful", "Careful", "Quick", "Sneaky"),
    ),
    "sharpshooters": Nameless(
        "Sharpshooters",
        Grade.FAIR,
        "Happiest at a distance",
        ("Shoot", "Stealth", "Athletics"),
        ("Careful", "Sneaky", "Quick", "Forceful"),
    ),
    "veterans": Nameless(
        "Veterans",
        Grade.GOOD,
        "We have held worse lines",
        ("Fight", "Athletics", "Will", "Notice"),
        ("Forceful", "Careful", "Quick", "Clever", "Flashy"),
    ),
    "assassins": Nameless(
        "Assassins",
        Grade.GOOD,
        "Gone before the shout",
        ("Stealth", "Fight", "Athletics", "Notice"),
        ("Sneaky", "Quick", "Careful", "Clever", "Flashy"),
    ),
}


class AddMob(Command):
    """Bring a ready-made mob into the scene, and into the conflict if one is running."""

    roles = GM_ONLY
    deed = "bringing in {}"

    type: Literal["mob.add"] = "mob.add"
    kind: Name = Field(description=f"One of: {', '.join(READY_MADE)}.")
    count: Members = 4
    name: Name | None = None
    zone: Id | None = None
    party: Name | None = Field(None, description="By default the first with no player's character in it.")
    as_group: bool = Field(
        False, description="Accelerated's group of mooks: one character, with a stress box for every two."
    )

    def run(self, game: FateGame) -> Id:
        state, kind = game.state, READY_MADE.get(self.kind)
        if kind is None:
            raise Invalid(f"The kind must be one of: {', '.join(READY_MADE)}.")
        if self.zone:
            board.find(game, self.zone)
        name = copying.free_name(state, self.name or kind.name)
        made = read(sheets.Create, {"name": name, "aspects": [kind.aspect], **self._sheet(state, kind)}).run(
            game
        )
        join_scene(game, made)
        if conflict := state.running:
            party = self.party or opposition(state, conflict) or name
            AddToConflict(character=made, party=party, new_party=self.party is None).run(game)
        board.place(game, [made], self.zone)
        return made

    def _sheet(self, state: FateState, kind: Nameless) -> dict[str, object]:
        if not self.as_group:
            return {"skills": kind.ratings(state), "mob": {"count": self.count, "boxes": kind.grade - 1}}
        skilled = dict.fromkeys(list(kind.ratings(state))[:2], 2)
        bad = {kind.approaches[-1]: -2} if has_approaches(state) else {}
        track = {"name": "stress", "boxes": list(range(1, self.count // 2 + 1))}
        return {"skills": skilled | bad, "tracks": [track]}


def has_approaches(state: FateState) -> bool:
    return FateSettings.of(state).preset == "accelerated"


def opposition(state: FateState, conflict: Conflict) -> str | None:
    """The first Party with no player's character in it."""
    theirs = {party for who, party in conflict.members.items() if is_players(state, who)}
    return next((party for party in conflict.parties if party not in theirs), None)
