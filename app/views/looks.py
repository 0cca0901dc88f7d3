"""How a veiled character looks to the table."""

from app.rules.state import Character


def looks(character: Character, condition: str, beaten: bool) -> str:
    """The ruleset's `condition`, which reads only Stamina or stress, unless the table can see worse."""
    if beaten and condition != "spent":
        return "beaten"
    return "hurt" if condition == "fresh" and character.consequences else condition
