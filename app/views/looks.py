"""How a veiled character looks to the table."""

from app.rules.state import Character, State


def looks(state: State, character: Character, condition: str) -> str:
    """The ruleset's `condition`, which reads only Stamina or stress, unless the table can see worse."""
    conflict = state.running or state.play.just_ended
    if condition != "spent" and conflict and character.id in conflict.taken_out:
        return "beaten"
    return "hurt" if condition == "fresh" and character.consequences else condition
