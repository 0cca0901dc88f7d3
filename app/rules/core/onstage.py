"""Checks that a character can act in front of the table: not hidden, and not retired."""

from app.rules.core.characters import require_in_play
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules
from app.rules.state import Character


def require_onstage(character: Character) -> None:
    require_in_play(character)
    if character.hidden:
        raise AgainstRules("hidden", f"Everyone would see this, so {character.name} must be revealed first.")


def require_present(game: Game, character: Character) -> None:
    """Onstage, and in the conflict if one is running."""
    if game.state.running:
        game.in_conflict(character.id)
    require_onstage(character)
