"""Copying a character."""

import re
from collections.abc import Iterator
from itertools import count as counting
from itertools import islice
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core import characters
from app.rules.core.conflict import AddToConflict
from app.rules.core.portraits import set_portrait
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.game import Game
from app.rules.values import Id


class CopyCharacter(Command):
    """Make numbered copies of a character: "Follower" gives "Follower 2" and "Follower 3"."""

    roles = GM_ONLY
    deed = "copying {}"

    type: Literal["character.copy"] = "character.copy"
    character: Id
    count: Annotated[int, Field(ge=1, le=limits.IN_CONFLICT)] = 1
    as_group: bool = Field(
        False,
        description="Number the original too, and if it is in the conflict, bring the copies in beside it.",
    )

    def run(self, game: Game) -> Id:
        original, conflict = game.character(self.character), game.state.running
        characters.require_room(game, self.count)
        game.checks_done()
        stem = stem_of(original.name)
        taken = {other.name for other in game.state.play.characters.values()}
        if self.as_group and original.name == stem and f"{stem} 1" not in taken:
            game.record(characters.CharacterRenamed(original.id, f"{stem} 1"))
        names = _numbered(stem, taken)
        copies = [game.new_id() for _ in range(self.count)]
        for copy in copies:
            fresh = original.but(id=copy, name=next(names), consequences=(), retired=False)
            game.record(characters.CharacterCreated(fresh))
            set_portrait(game, copy, game.state.play.portraits.get(original.id))
            game.ruleset.copy_sheet(game, original.id, copy)
            characters.endow(game, copy, None)
            if self.as_group and conflict and conflict.has(original.id):
                AddToConflict(character=copy, party=conflict.members[original.id], new_party=False).run(game)
        return copies[0]


def stem_of(name: str) -> str:
    """What a character's name has in common with its copies'."""
    return re.sub(r" \d+$", "", name)[: limits.NAME - len(f" {limits.CHARACTERS}")]


def free_name(game: Game, name: str) -> str:
    """The name, or if a character has it, the next of its numbered copies."""
    return free_names(game, name, 1)[0]


def free_names(game: Game, name: str, count: int) -> list[str]:
    """For so many new characters. Several are all numbered, from 1 if they are the first of their name."""
    known = (one for one in game.state.play.characters.values() if game.actor.is_gm or not one.hidden)
    taken = {one.name for one in known}
    if count == 1 and name not in taken:
        return [name]
    return list(islice(_numbered(stem_of(name), taken, first=2 if name in taken else 1), count))


def _numbered(stem: str, taken: set[str], first: int = 2) -> Iterator[str]:
    return (copy for number in counting(first) if (copy := f"{stem} {number}") not in taken)
