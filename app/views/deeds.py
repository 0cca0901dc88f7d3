"""What to call a command that may be undone."""

from app.rules.core.deadline_events import EXPIRE
from app.rules.engine.deadlines import MoveMildly
from app.rules.rulesets import ruleset_of
from app.rules.state import Deed, State


def deed_name(state: State, deed: Deed) -> str:
    if deed.type == EXPIRE and deed.closed_vote:
        return "the close of the vote"
    command = MoveMildly if deed.type == EXPIRE else ruleset_of(state).commands.get(deed.type)
    if command is None:  # several commands given as one
        # Settings are never undone, so a house-rules file is taken back only in part.
        return "the import, but not its settings" if deed.type == "house_rules.import" else "the import"
    character = state.play.characters.get(deed.character or "")
    return command.deed.format(character.name if character else "a character")
