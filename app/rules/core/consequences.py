"""Consequences, whether taken to absorb harm or recorded by the GM."""

from typing import Literal

from pydantic import Field

from app.rules import limits
from app.rules.engine.command import GM_ONLY, Command, Form
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Invalid, Unknown
from app.rules.state import Character, Consequence, Exit, State, Wound
from app.rules.values import CharacterId, Id, Name


class ConsequenceTaken(Event, type="consequence.taken"):
    character: CharacterId
    consequence: Consequence

    def apply(self, state: State) -> State:
        held = state.play.characters[self.character].consequences
        state = state.with_character(self.character, consequences=(*held, self.consequence))
        return with_wound(state, Wound(self.consequence.id, self.consequence.name, self.character))


class ConsequenceCleared(Event, type="consequence.cleared"):
    character: CharacterId
    consequence: Id

    def apply(self, state: State) -> State:
        held = state.play.characters[self.character].consequences
        return state.with_character(
            self.character, consequences=tuple(c for c in held if c.id != self.consequence)
        )


class NamedConsequence(Form):
    name: Name
    severity: Name = Field(description="`mild`, `moderate` or `severe`.")


class RecordConsequence(Command, NamedConsequence):
    """Record a consequence on anyone, slot or no slot."""

    roles = GM_ONLY
    deed = "{}'s consequence"

    type: Literal["consequence.record"] = "consequence.record"
    character: Id

    def run(self, game: Game) -> Id:
        require_in_use(game)
        return take(game, game.character(self.character).id, self)


class ClearConsequence(Command):
    """Clear a consequence, which frees its slot."""

    roles = GM_ONLY
    deed = "clearing {}'s consequence"

    type: Literal["consequence.clear"] = "consequence.clear"
    character: Id
    consequence: Id

    def run(self, game: Game) -> None:
        held = consequence_of(game.character(self.character), self.consequence)
        game.record(ConsequenceCleared(self.character, held.id))


def consequence_of(character: Character, consequence: Id) -> Consequence:
    for held in character.consequences:
        if held.id == consequence:
            return held
    raise Unknown("consequence")


def require_in_use(game: Game) -> None:
    if not game.ruleset.has_consequences(game.state):
        raise AgainstRules("switched_off", "This campaign plays without consequences.")


def check_severity(game: Game, character: Id, severity: str) -> None:
    severities = game.ruleset.severities(game.state, character)
    if severity not in severities:
        raise Invalid(f"Severity must be one of: {', '.join(severities)}.")


def take(game: Game, character: Id, named: NamedConsequence) -> Id:
    check_severity(game, character, named.severity)
    if len(game.state.play.characters[character].consequences) >= limits.CONSEQUENCES:
        raise AgainstRules("limit", f"A character holds at most {limits.CONSEQUENCES} consequences.")
    consequence = Consequence(game.new_id(), named.name, named.severity)
    game.record(ConsequenceTaken(character, consequence))
    return consequence.id


def with_wound(state: State, wound: Wound) -> State:
    """The state, remembering the wound if it came to someone in the conflict or Taken Out of it."""
    conflict = state.running
    if conflict is None or wound.character not in conflict.members:
        return state
    if conflict.left.get(wound.character) is Exit.REMOVED or state.play.characters[wound.character].hidden:
        return state
    return state.with_conflict(wounds=(*conflict.wounds, wound))
