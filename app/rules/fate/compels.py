"""A compel turns an aspect against its character: take a fate point and the trouble, or pay one to refuse."""

from typing import Literal

from pydantic import Field

from app.rules.core import ledger
from app.rules.core.onstage import require_onstage
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.fate import aspects
from app.rules.fate.state import Compel, FateGame, FateState
from app.rules.refusal import AgainstRules, Forbidden, Unknown
from app.rules.state import BANK
from app.rules.values import Id, Text


class CompelOffered(Event, type="fate.compel_offered"):
    compel: Compel

    def apply(self, state: FateState) -> FateState:
        return state.with_own(compels=(*state.own.compels, self.compel))


class CompelClosed(Event, type="fate.compel_closed"):
    compel: Id
    how: Literal["accepted", "refused", "withdrawn"]

    def apply(self, state: FateState) -> FateState:
        return state.with_own(compels=tuple(one for one in state.own.compels if one.id != self.compel))


class OfferCompel(Command):
    """Offer a complication that follows from an aspect. A player pays a fate point to propose one."""

    deed = "the compel"

    type: Literal["compel.offer"] = "compel.offer"
    target: Id
    aspect: Id
    text: Text = Field(description="The complication.")
    character: Id | None = Field(None, description="Who pays to propose it. The GM leaves it out.")

    def run(self, game: FateGame) -> Id:
        state, target = game.state, game.character(self.target)
        if self.character:
            require_onstage(game.controlled(self.character))
        else:
            game.require_gm("compel for nothing. Name the character of yours who pays")
        aspect = aspects.in_play(game, self.aspect, target.id)
        game.require_no_concession()
        require_onstage(target)
        aspects.require_lasting(aspect)
        if any(compel.character == target.id for compel in state.own.compels):
            raise AgainstRules("compel_open", f"{target.name} has a compel to answer already.")
        if self.character:
            if state.owner(self.character) == state.owner(target.id):
                raise AgainstRules("own_character", "Suggest a compel on your own character to the GM.")
            ledger.require_point(game, self.character, "propose a compel")
        compel = Compel(game.new_id(), target.id, aspect.name, self.text, self.character)
        aspects.reveal(game, aspect)
        game.record(CompelOffered(compel))
        if self.character:
            ledger.pay(game, self.character, BANK, "proposing a compel")
        return compel.id


class AnswerCompel(Command):
    deed = "the answer to the compel"

    compel: Id

    def asked(self, game: FateGame) -> Compel:
        compel = _find(game, self.compel)
        game.controlled(compel.character)
        game.require_no_concession()
        return compel


class AcceptCompel(AnswerCompel):
    """Take the complication, and a fate point from the bank."""

    type: Literal["compel.accept"] = "compel.accept"

    def run(self, game: FateGame) -> None:
        compel = self.asked(game)
        game.record(CompelClosed(compel.id, "accepted"))
        ledger.pay(game, BANK, compel.character, f"accepting a compel on {compel.aspect}")


class RefuseCompel(AnswerCompel):
    """Pay a fate point to be spared the complication."""

    type: Literal["compel.refuse"] = "compel.refuse"

    def run(self, game: FateGame) -> None:
        compel = self.asked(game)
        ledger.require_point(game, compel.character, "refuse a compel")
        game.record(CompelClosed(compel.id, "refused"))
        ledger.pay(game, compel.character, BANK, f"refusing a compel on {compel.aspect}")


class WithdrawCompel(Command):
    """Take back a compel that is not answered yet. Whoever paid to propose it is paid back."""

    deed = "withdrawing the compel"

    type: Literal["compel.withdraw"] = "compel.withdraw"
    compel: Id

    def run(self, game: FateGame) -> None:
        compel = _find(game, self.compel)
        if not game.actor.is_gm and not (compel.proposer and game.state.owner(compel.proposer) == game.actor):
            raise Forbidden("not_yours", "Only the GM, or whoever proposed it, can withdraw a compel.")
        _withdraw(game, compel)


def drop_those_offstage(game: FateGame) -> None:
    everyone = game.state.play.characters
    for compel in game.state.own.compels:
        named = [everyone[who] for who in (compel.character, compel.proposer) if who]
        if any(character.hidden or character.retired for character in named):
            _withdraw(game, compel)


def _withdraw(game: FateGame, compel: Compel) -> None:
    game.record(CompelClosed(compel.id, "withdrawn"))
    if compel.proposer:
        ledger.pay(game, BANK, compel.proposer, "the compel was withdrawn")


def _find(game: FateGame, compel: Id) -> Compel:
    for found in game.state.own.compels:
        if found.id == compel:
            return found
    raise Unknown("compel")
