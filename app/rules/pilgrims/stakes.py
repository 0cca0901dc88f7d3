"""The first part of a Roll: who wants what, and who stands with or against them."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core import characters, turns
from app.rules.core.onstage import require_present
from app.rules.engine.command import Command
from app.rules.pilgrims import justifications, roll
from app.rules.pilgrims.dropping_out import drop_out
from app.rules.pilgrims.stamina import require_stamina
from app.rules.pilgrims.state import Attempt, PilgrimsGame, Side, open_roll
from app.rules.refusal import AgainstRules, Invalid
from app.rules.values import Id, Text

Repeat = Annotated[bool, Field(description="Add the Traits and items that they used last time.")]
Allies = Annotated[
    tuple[Id, ...], Field(max_length=limits.IN_CONFLICT, description="Others of the Party who do likewise.")
]


class Declare(Command):
    """Say what a character attempts. In a conflict it is their Action; outside one it must be Uncontested."""

    deed = "{}'s Roll"

    type: Literal["roll.declare"] = "roll.declare"
    character: Id
    stakes: Text
    contested: bool
    violent: bool = False
    prayer: bool = False
    target: Id | None = Field(None, description="Who must answer for their Party, unless they decline.")
    allies: Allies = ()
    repeat: Repeat = False

    def run(self, game: PilgrimsGame) -> Id:
        conflict = game.state.running
        if conflict or self.contested:
            turns.require_turn(game, self.character)
        else:
            require_present(game, game.controlled(self.character))
            if game.state.own.roll:
                raise AgainstRules("roll_open", "Finish or cancel the open Roll first.")
        require_stamina(game, self.character, 1, "roll")
        self._check_opposition(game)
        party = conflict.members[self.character] if conflict else None
        attempt = Attempt(self.contested, self.violent, self.prayer, self.target)
        declared = roll.RollDeclared(game.new_id(), self.character, party, self.stakes, attempt)
        game.record(declared)
        _step_in(game, self.character, self.allies, self.repeat)
        return declared.id

    def _check_opposition(self, game: PilgrimsGame) -> None:
        target = game.character(self.target) if self.target else None
        if not self.contested:
            if target:
                raise Invalid("Only a Contested Roll has a target.")
            return
        if self.prayer:
            raise AgainstRules("prayer_contested", "A prayer is an Uncontested Roll.")
        opponents = roll.able_opponents(game.state, self.character)
        if not opponents:
            raise AgainstRules("no_opponent", "A Contested Roll needs an opponent with Stamina left.")
        if target and target.id not in opponents:
            raise AgainstRules("not_an_opponent", f"{target.name} is not an opponent who is able to oppose.")


class Oppose(Command):
    """Become the Party's roller, and state its Stakes."""

    deed = "{}'s opposition"

    type: Literal["roll.oppose"] = "roll.oppose"
    character: Id
    stakes: Text
    allies: Allies = ()
    repeat: Repeat = False

    def run(self, game: PilgrimsGame) -> None:
        _require_unanswered(game, self.character)
        target = open_roll(game.state).attempt.target
        if target and self.character not in roll.asked(game.state):
            raise AgainstRules(
                "not_the_target", f"{game.state.name(target)} is the target, and answers first."
            )
        justifications.require_uninvolved(game, self.character)
        game.record(roll.Opposed(self.character, game.state.conflict.members[self.character], self.stakes))
        roll.unready_rivals(game, self.character)
        _step_in(game, self.character, self.allies, self.repeat)


class Decline(Command):
    """Refuse to oppose. If every able opponent declines, the initiator's Party wins the conflict."""

    deed = "{} declining"

    type: Literal["roll.decline"] = "roll.decline"
    character: Id
    allies: Allies = ()

    def run(self, game: PilgrimsGame) -> None:
        for character in (self.character, *self.allies):
            _require_unanswered(game, character)
            game.record(roll.Declined(character))


class Join(Command):
    """Join the Party's side for 1 Stamina, to add Justifications and share its harm."""

    deed = "{} joining"

    type: Literal["roll.join"] = "roll.join"
    character: Id
    allies: Allies = ()
    repeat: Repeat = False

    def run(self, game: PilgrimsGame) -> None:
        for character in (self.character, *self.allies):
            _join(game, character, self.repeat)


class Leave(Command):
    """Step back out of a Roll that one has joined, before the dice are thrown."""

    deed = "{} stepping out"

    type: Literal["roll.leave"] = "roll.leave"
    character: Id

    def run(self, game: PilgrimsGame) -> None:
        game.controlled(self.character)
        if roll.require_side(game, self.character).roller == self.character:
            raise AgainstRules("is_roller", "A roller cannot step out. Only those who joined can.")
        drop_out(game, self.character)


class Cancel(Command):
    """Call the Roll off before the dice are thrown. It costs nothing, and the Turn is kept."""

    deed = "cancelling the Roll"

    type: Literal["roll.cancel"] = "roll.cancel"
    character: Id

    def run(self, game: PilgrimsGame) -> None:
        game.controlled(self.character)
        initiator = roll.building(game).initiator
        if self.character != initiator:
            raise AgainstRules("not_initiator", f"Only {game.state.name(initiator)} can cancel this Roll.")
        game.record(roll.RollDropped(cancelled=True))


def _step_in(game: PilgrimsGame, roller: Id, allies: tuple[Id, ...], repeat: bool) -> None:
    justifications.bring(game, roller, repeat)
    for ally in allies:
        _join(game, ally, repeat)


def _join(game: PilgrimsGame, character: Id, repeat: bool) -> None:
    characters.require_in_play(game.controlled(character))
    roll.building(game)
    require_present(game, game.character(character))
    justifications.require_uninvolved(game, character)
    side = _side_for(game, character)
    require_stamina(game, character, 1, "join")
    game.record(roll.Joined(character, side.roller))
    justifications.bring(game, character, repeat)


def _side_for(game: PilgrimsGame, character: Id) -> Side:
    conflict = game.state.running
    party = conflict.members[character] if conflict else None
    for side in open_roll(game.state).sides:
        if side.party == party:
            return side
    raise AgainstRules("no_side", f"{party} has no roller, so there is no side to join.")


def _require_unanswered(game: PilgrimsGame, character: Id) -> None:
    name, opened = game.controlled(character).name, roll.building(game)
    if not opened.attempt.contested:
        raise AgainstRules("uncontested", "Nobody opposes an Uncontested Roll.")
    game.in_conflict(character)
    party = game.state.conflict.members[character]
    if any(side.party == party for side in opened.sides):
        raise AgainstRules("has_roller", f"{name}'s Party already has its roller.")
    if character in opened.declined:
        raise AgainstRules("declined", f"{name} has already declined.")
    if not game.state.own.sheets[character].stamina:
        raise AgainstRules("no_stamina", f"{name} has no Stamina, and cannot oppose.")
