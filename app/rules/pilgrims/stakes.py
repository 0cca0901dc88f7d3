"""The first part of a Roll: who wants what, and who stands with or against them."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core import characters, turns
from app.rules.core.onstage import require_onstage, require_present
from app.rules.engine.command import Command
from app.rules.pilgrims import justifications, roll
from app.rules.pilgrims.allies import ask as ask_allies
from app.rules.pilgrims.dropping_out import drop_out
from app.rules.pilgrims.stamina import require_stamina
from app.rules.pilgrims.state import Attempt, PilgrimsGame, PilgrimsSettings, Side, open_roll, stamina
from app.rules.refusal import AgainstRules, Invalid
from app.rules.values import Id, Text

Repeat = Annotated[bool, Field(description="Add the Traits and items that they used last time.")]
Allies = Annotated[
    tuple[Id, ...], Field(max_length=limits.IN_CONFLICT, description="Others of the Party who do likewise.")
]


class Declare(Command):
    """Say what a character attempts. In a conflict it is their Action."""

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
    rivals: Annotated[tuple[Id, ...], Field(max_length=limits.IN_CONFLICT - 1)] = Field(
        (), description="Outside a conflict, with `contested_anytime`: who else may oppose, besides `target`."
    )

    def run(self, game: PilgrimsGame) -> Id:
        conflict = game.state.running
        if conflict or (self.contested and not PilgrimsSettings.of(game.state).contested_anytime):
            turns.require_turn(game, self.character)
        else:
            require_present(game, game.controlled(self.character))
            if game.state.own.roll:
                raise AgainstRules("roll_open", "Finish or cancel the open Roll first.")
        require_stamina(game, self.character, 1, "roll")
        rivals = self._rivals(game) if self.contested and not conflict else ()
        self._check_opposition(game)
        party = conflict.members[self.character] if conflict else None
        attempt = Attempt(self.contested, self.violent, self.prayer, None if rivals else self.target)
        declared = roll.RollDeclared(game.new_id(), self.character, party, self.stakes, attempt)
        game.record(declared)
        if rivals:
            game.record(roll.RivalsNamed(rivals))
        _step_in(game, self.character, self.allies, self.repeat)
        return declared.id

    def _rivals(self, game: PilgrimsGame) -> tuple[Id, ...]:
        named = tuple(dict.fromkeys(filter(None, (self.target, *self.rivals))))
        if not named:
            raise AgainstRules("no_opponent", "Say who the Contested Roll is against.")
        for rival in map(game.character, named):
            require_onstage(rival)
            if rival.id in (self.character, *self.allies) or not stamina(game.state, rival.id):
                raise AgainstRules(
                    "not_an_opponent", f"{rival.name} is not an opponent who is able to oppose."
                )
        return named

    def _check_opposition(self, game: PilgrimsGame) -> None:
        target = game.character(self.target) if self.target else None
        if not self.contested:
            if target or self.rivals:
                raise Invalid("Only a Contested Roll has a target.")
            return
        if self.prayer:
            raise AgainstRules("prayer_contested", "A prayer is an Uncontested Roll.")
        if not game.state.running:
            return
        if self.rivals:
            raise Invalid("In a conflict every other Party is asked, so a Roll names no rivals.")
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
        if conflict := game.state.running:
            game.record(roll.Opposed(self.character, conflict.members[self.character], self.stakes))
        else:
            game.record(roll.RivalOpposed(self.character, self.stakes))
        roll.unready_rivals(game, self.character)
        _step_in(game, self.character, self.allies, self.repeat)


class Decline(Command):
    """Refuse to oppose. If all who could do so decline, the initiator has the Stakes and wins a conflict."""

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
    roller: Id | None = Field(None, description="Outside a conflict, whose side. Left out, the initiator's.")

    def run(self, game: PilgrimsGame) -> None:
        for character in (self.character, *self.allies):
            _join(game, character, self.repeat, self.roller)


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
        _join(game, ally, repeat, roller)
    ask_allies(game, roller)


def _join(game: PilgrimsGame, character: Id, repeat: bool, roller: Id | None) -> None:
    characters.require_in_play(game.controlled(character))
    roll.building(game)
    require_present(game, game.character(character))
    justifications.require_uninvolved(game, character)
    side = _side_for(game, character, roller)
    require_stamina(game, character, 1, "join")
    game.record(roll.Joined(character, side.roller))
    justifications.bring(game, character, repeat)


def _side_for(game: PilgrimsGame, character: Id, roller: Id | None) -> Side:
    conflict = game.state.running
    if conflict is None:
        return roll.require_side(
            game, game.character(roller).id if roller else open_roll(game.state).initiator
        )
    party = conflict.members[character]
    for side in open_roll(game.state).sides:
        if side.party == party:
            return side
    raise AgainstRules("no_side", f"{party} has no roller, so there is no side to join.")


def _require_unanswered(game: PilgrimsGame, character: Id) -> None:
    name, opened = game.controlled(character).name, roll.building(game)
    if not opened.attempt.contested:
        raise AgainstRules("uncontested", "Nobody opposes an Uncontested Roll.")
    require_present(game, game.character(character))
    if opened.rivals:
        if character not in opened.rivals:
            raise AgainstRules("not_asked", f"This Roll is not against {name}.")
        justifications.require_uninvolved(game, character)
    elif any(side.party == game.state.conflict.members[character] for side in opened.sides):
        raise AgainstRules("has_roller", f"{name}'s Party already has its roller.")
    if character in opened.declined:
        raise AgainstRules("declined", f"{name} has already declined.")
    if not game.state.own.sheets[character].stamina:
        raise AgainstRules("no_stamina", f"{name} has no Stamina, and cannot oppose.")
