"""A first offer may come at any time. A later one must refer to a consequence taken since the last."""

import re
from typing import TYPE_CHECKING

from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules
from app.rules.state import Conflict, State, Wound
from app.rules.values import Id, match_key

if TYPE_CHECKING:
    from app.rules.ruleset import Ruleset

# "Cut" does not stand in "execute". Only Latin letters run together, as some scripts have no spaces.
_WORD_EDGE = "(?!(?<=[a-z0-9])[a-z0-9])"


def qualifying(conflict: Conflict, character: Id) -> tuple[Wound, ...]:
    return conflict.wounds[conflict.offered.get(character, 0) :]


def setback(ruleset: "Ruleset", state: State) -> str:
    return "a consequence" if ruleset.has_consequences(state) else "harm"


def require_open(game: Game, character: Id) -> None:
    conflict = game.conflict()
    if character in conflict.offered and not qualifying(conflict, character):
        name = game.state.name(character)
        needed = setback(game.ruleset, game.state)
        raise AgainstRules("needs_consequence", f"Someone must take {needed} before {name} can offer again.")


def reference(game: Game, character: Id, terms: str, picked: Id | None) -> Wound | None:
    """The consequence that an offer refers to: the one picked, or one whose name stands in the terms."""
    require_open(game, character)
    conflict = game.conflict()
    wounds = qualifying(conflict, character)
    if picked is None and character not in conflict.offered:
        return None
    folded = match_key(terms)
    for wound in wounds:
        if wound.id == picked or (picked is None and _stands_in(folded, match_key(wound.name))):
            return wound
    names = ", ".join(dict.fromkeys(wound.name for wound in wounds)) or "there is none yet"
    needed = setback(game.ruleset, game.state)
    raise AgainstRules(
        "needs_reference", f"This offer must refer to {needed} taken since the last one: {names}."
    )


def _stands_in(terms: str, name: str) -> bool:
    words = r"\s+".join(map(re.escape, name.split()))
    return re.search(f"{_WORD_EDGE}{words}{_WORD_EDGE}", terms) is not None
