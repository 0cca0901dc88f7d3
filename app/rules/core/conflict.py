"""The GM's commands for a running conflict: add a character, remove one, and end it."""

from typing import Literal

from pydantic import Field

from app.rules import limits
from app.rules.core import characters, ending, leaving, setup
from app.rules.core.negotiation import Narrating
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Invalid
from app.rules.state import Exit, PartyName, State
from app.rules.values import CharacterId, Id, Name, without


class Entered(Event, type="conflict.entered"):
    character: CharacterId
    party: PartyName
    this_round: bool

    def apply(self, state: State) -> State:
        conflict = state.conflict
        return state.with_conflict(
            parties=conflict.parties if self.party in conflict.parties else (*conflict.parties, self.party),
            members={**without(conflict.members, self.character), self.character: self.party},
            left=without(conflict.left, self.character),
            order=(*conflict.order, self.character) if self.this_round else conflict.order,
        )


class AddToConflict(Command):
    """Bring a character in. They go last in this Round, unless it is the opening or they have acted in it."""

    roles = GM_ONLY
    deed = "bringing {} in"

    type: Literal["conflict.add"] = "conflict.add"
    character: Id
    party: Name
    new_party: bool = Field(False, description="Found a Party of this name, if the conflict has none.")

    def run(self, game: Game) -> None:
        character, conflict = game.character(self.character), game.conflict()
        characters.require_in_play(character)
        if conflict.has(character.id):
            raise AgainstRules("in_play", f"{character.name} is in the conflict already.")
        if game.state.is_rolling(character.id):
            raise AgainstRules("roll_open", f"{character.name} can come back once this Roll is settled.")
        if self.party == conflict.situation or not (self.new_party or self.party in conflict.parties):
            raise Invalid(f"The Party must be one of: {', '.join(conflict.parties)}.")
        if len({*conflict.parties, self.party}) > limits.IN_CONFLICT:
            raise AgainstRules("limit", f"A conflict holds at most {limits.IN_CONFLICT} Parties.")
        setup.require_room(len(conflict.present) + 1)
        setup.unhide(game, character.id)
        this_round = game.ruleset.is_full_round(game.state) and character.id not in conflict.acted
        game.record(Entered(character.id, self.party, this_round))


class RemoveFromConflict(Command):
    """Take a character out of the conflict, without their being Taken Out."""

    roles = GM_ONLY
    deed = "removing {}"

    type: Literal["conflict.remove"] = "conflict.remove"
    character: Id

    def run(self, game: Game) -> None:
        game.in_conflict(self.character)
        concession = game.state.play.concession
        if concession and self.character in (concession.offer.by, concession.offer.to):
            leaving.lapse_concession(game)
        if game.state.conflict.has(self.character):
            accepted = isinstance(concession, Narrating) and concession.accepted
            signed = concession is not None and self.character in concession.offer.conceders
            leaving.leave(game, self.character, Exit.CONCEDED if accepted and signed else Exit.REMOVED)
        ending.end_if_unopposed(game)


class EndConflict(Command):
    """End the conflict. An open Roll or concession lapses."""

    roles = GM_ONLY
    deed = "ending the conflict"

    type: Literal["conflict.end"] = "conflict.end"
    winner: Name | None = Field(None, description="A Party's name, or the situation's.")

    def run(self, game: Game) -> None:
        conflict = game.conflict()
        if self.winner not in (None, conflict.situation, *conflict.parties):
            sides = filter(None, (*conflict.parties, conflict.situation))
            raise Invalid(f"The winner must be one of: {', '.join(sides)}.")
        ending.end(game, self.winner, "called")
