"""A first offer may come at any time. A later one must refer to a consequence taken since the last."""

import re

from app.rules.game import Game
from app.rules.refusal import AgainstRules
from app.rules.state import Conflict, Wound
from app.rules.values import Id, fold


def qualifying(conflict: Conflict, character: Id) -> tuple[Wound, ...]:
    return conflict.wounds[conflict.offered.get(character, 0) :]


def require_open(game: Game, character: Id) -> None:
    conflict = game.conflict()
    if character in conflict.offered and not qualifying(conflict, character):
        name = game.state.name(character)
        raise AgainstRules(
            "needs_consequence", f"Someone must take a consequence before {name} can offer again."
        )


def reference(game: Game, character: Id, terms: str, picked: Id | None) -> Wound | None:
    """The consequence that an offer refers to: the one picked, or one whose name stands in the terms."""
    require_open(game, character)
    conflict = game.conflict()
    wounds = qualifying(conflict, character)
    if picked is None and character not in conflict.offered:
        return None
    for wound in wounds:
        if wound.id == picked or (picked is None and _mentions(terms, wound.name)):
            return wound
    names = ", ".join(wound.name for wound in wounds) or "there is none yet"
    raise AgainstRules(
        "needs_reference", f"This offer must refer to a consequence taken since the last one: {names}."
    )


def _mentions(terms: str, name: str) -> bool:
    # "Cut" does not stand in "execute". Only Latin letters bound a word, as some scripts have no spaces.
    words = r"\s+".join(map(re.escape, fold(name).split()))
    return re.search(rf"(?<![a-z0-9]){words}(?![a-z0-9])", fold(terms)) is not None
