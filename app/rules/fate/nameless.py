"""Ready-made nameless opposition, in the three grades of Core's "Nameless NPCs". The characters are ours."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Literal

from pydantic import Field

from app.rules.core import board, copying, library
from app.rules.core.template_state import Template
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.problems import read
from app.rules.fate import sheets
from app.rules.fate.regrouping import Members
from app.rules.fate.skill_roles import called
from app.rules.fate.state import FateGame, FateSettings, FateState
from app.rules.refusal import Invalid
from app.rules.values import Id, Name, Value

USUAL_MOB = 4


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
        return {called(state, name): max(1, self.grade - place) for place, name in enumerate(names)}

    def as_mob(self, state: FateState, count: int) -> dict[str, object]:
        mob = {"count": count, "boxes": self.grade - 1}
        return {"aspects": [self.aspect], "skills": self.ratings(state), "mob": mob}

    def as_group(self, state: FateState, count: int) -> dict[str, object]:
        skilled = dict.fromkeys(list(self.ratings(state))[:2], 2)
        bad = {called(state, self.approaches[-1]): -2} if has_approaches(state) else {}
        return {"aspects": [self.aspect], "skills": skilled | bad, "tracks": [group_track(count)]}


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
    count: Members = USUAL_MOB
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
        name = copying.free_name(game, self.name or kind.name)
        sheet = kind.as_group(state, self.count) if self.as_group else kind.as_mob(state, self.count)
        made = read(sheets.Create, {"name": name, **sheet}).run(game)
        library.bring_in(game, [made], self.zone, self.party, name)
        return made


def templates(state: FateState) -> dict[Id, Template]:
    """As the library lists them."""
    return {
        key: Template(key, kind.name, library.packed(read(sheets.SheetFields, kind.as_mob(state, USUAL_MOB))))
        for key, kind in READY_MADE.items()
    }


def group_track(count: int) -> dict[str, object]:
    """Accelerated, "Groups of Mooks": a stress box for every two."""
    return {"name": "stress", "boxes": list(range(1, count // 2 + 1))}


def has_approaches(state: FateState) -> bool:
    return FateSettings.of(state).preset == "accelerated"
