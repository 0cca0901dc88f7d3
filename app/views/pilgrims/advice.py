"""What on a pilgrim's sheet will not work as its player expects."""

from app.rules.pilgrims.state import PilgrimsState
from app.rules.state import Character
from app.views.advice import Remark


def advice(state: PilgrimsState, character: Character) -> tuple[Remark, ...]:
    """The rules set no budget for a new character, so there is little to break."""
    if not character.is_players or state.own.sheets[character.id].max_stamina:
        return ()
    return (Remark("stamina", "A Roll costs 1 Stamina, so with a Maximum of 0 they can never make one."),)
