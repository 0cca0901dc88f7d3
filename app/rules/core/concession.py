"""Negotiating a concession: the offer, the opponent's answer, any modification, and the narration."""

import builtins
from typing import Literal, TypeVar

from pydantic import Field

from app.rules.core import ending, later_offers, leaving, ledger
from app.rules.core.leaving import negotiation
from app.rules.core.negotiation import Modified, Narrating, Negotiation, Offer, Offered, Terms, Voting
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules
from app.rules.state import ConsequenceName, State
from app.rules.values import CharacterId, Id, OptionalText, Text, without

Stage = TypeVar("Stage", bound=Negotiation)

_NOW = {
    "offered": "The offer is waiting for its answer.",
    "modified": "The modification is waiting for its answer.",
    "voting": "The table is voting.",
    "tied": "The vote is level, and the GM must rule.",
    "narrating": "The concession is decided, and waits for its narration.",
}


class ConcessionOffered(Event, type="concession.offered"):
    id: Id
    by: CharacterId
    to: CharacterId
    terms: Terms
    consequence: ConsequenceName | None

    def apply(self, state: State) -> State:
        conceders = {self.by: len(state.conflict.wounds)}
        offer = Offer(self.id, self.by, self.to, self.terms, self.consequence, conceders)
        return state.with_play(concession=Offered(offer))


class ConcessionSigned(Event, type="concession.signed"):
    character: CharacterId
    signed: bool

    def apply(self, state: State) -> State:
        offer = negotiation(state).offer
        conceders = without(offer.conceders, self.character)
        if self.signed:
            conceders[self.character] = len(state.conflict.wounds)
        return state.with_play(concession=Offered(offer.but(conceders=conceders)))


class ConcessionWithdrawn(Event, type="concession.withdrawn"):
    def apply(self, state: State) -> State:
        return state.with_play(concession=None)


class ConcessionModified(Event, type="concession.modified"):
    terms: Terms

    def apply(self, state: State) -> State:
        return state.with_play(concession=Modified(negotiation(state).offer, self.terms))


class ConcessionAccepted(Event, type="concession.accepted"):
    def apply(self, state: State) -> State:
        concession = negotiation(state)
        return state.with_play(concession=Narrating(concession.offer, concession.modification))


class ConcessionRejected(Event, type="concession.rejected"):
    def apply(self, state: State) -> State:
        concession = negotiation(state)
        return state.with_play(concession=Voting(concession.offer, concession.modification))


class OfferConcession(Command):
    """Offer an opponent terms for being Taken Out. It pauses the Turn and any Roll."""

    deed = "{}'s offer"

    type: Literal["concession.offer"] = "concession.offer"
    character: Id
    to: Id
    terms: Text
    consequence: Id | None = Field(
        None, description="What a later offer refers to, unless the terms name it."
    )

    def run(self, game: Game) -> Id:
        game.controlled(self.character)
        opponent = game.in_conflict(self.to)
        game.in_conflict(self.character)
        if game.state.play.concession:
            raise AgainstRules("concession_open", "One concession is negotiated at a time.")
        parties = game.state.conflict.members
        if parties[self.character] == parties[self.to]:
            raise AgainstRules(
                "not_an_opponent", f"A concession goes to an opponent, and {opponent.name} is not one."
            )
        return self.offer(game)

    def offer(self, game: Game) -> Id:
        wound = later_offers.reference(game, self.character, self.terms, self.consequence)
        offer = ConcessionOffered(
            game.new_id(), self.character, self.to, self.terms, wound.name if wound else None
        )
        game.record(offer)
        return offer.id


class Sign(Command):
    """Sign an ally's offer before it is answered, and share their fate."""

    deed = "{}'s signature"

    type: Literal["concession.sign"] = "concession.sign"
    character: Id

    def run(self, game: Game) -> None:
        signer = game.controlled(self.character)
        offer = at_stage(game, Offered).offer
        game.in_conflict(signer.id)
        parties = game.state.conflict.members
        if parties[signer.id] != parties[offer.by]:
            raise AgainstRules(
                "not_an_ally", f"Only {game.state.name(offer.by)}'s allies can sign the offer."
            )
        if signer.id in offer.conceders:
            raise AgainstRules("already_signed", f"It is {signer.name}'s offer already.")
        later_offers.require_open(game, signer.id)
        game.record(ConcessionSigned(signer.id, signed=True))


class Withdraw(Command):
    """Take back an offer, or a signature, before it is answered. It then does not count."""

    deed = "{}'s withdrawal"

    type: Literal["concession.withdraw"] = "concession.withdraw"
    character: Id

    def run(self, game: Game) -> None:
        character = game.controlled(self.character)
        offer = at_stage(game, Offered).offer
        if character.id not in offer.conceders:
            raise AgainstRules("not_asked", f"It is not {character.name}'s offer to withdraw.")
        game.record(
            ConcessionWithdrawn() if character.id == offer.by else ConcessionSigned(character.id, False)
        )


class Answer(Command):
    deed = "{}'s answer"

    character: Id

    def as_opponent(self, game: Game) -> Offer:
        game.controlled(self.character)
        offer = at_stage(game, Offered).offer
        self._require_to_be(game, offer.to)
        return offer

    def as_conceder(self, game: Game, stage: builtins.type[Negotiation]) -> None:
        game.controlled(self.character)
        self._require_to_be(game, at_stage(game, stage).offer.by)

    def _require_to_be(self, game: Game, asked: Id) -> None:
        if self.character != asked:
            raise AgainstRules("not_asked", f"That is for {game.state.name(asked)} to say.")


class Accept(Answer):
    """Accept the offer. No fate point moves, and the conceder is Taken Out."""

    type: Literal["concession.accept"] = "concession.accept"

    def run(self, game: Game) -> None:
        self.as_opponent(game)
        game.record(ConcessionAccepted())


class Reject(Answer):
    """Reject the offer. The table votes on whether it was fair."""

    type: Literal["concession.reject"] = "concession.reject"

    def run(self, game: Game) -> None:
        self.as_opponent(game)
        game.record(ConcessionRejected())


class Modify(Answer):
    """Pay the conceder a fate point at once, and add to the terms."""

    deed = "{}'s modification"

    type: Literal["concession.modify"] = "concession.modify"
    terms: Text

    def run(self, game: Game) -> None:
        offer = self.as_opponent(game)
        ledger.require_point(game, offer.to, "modify an offer")
        game.record(ConcessionModified(self.terms))
        ledger.pay(game, offer.to, offer.by, "modifying the offer")


class AcceptModification(Answer):
    """Accept the modification, keep its fate point, and be Taken Out on both sets of terms."""

    type: Literal["modification.accept"] = "modification.accept"

    def run(self, game: Game) -> None:
        self.as_conceder(game, Modified)
        game.record(ConcessionAccepted())


class RejectModification(Answer):
    """Reject the modification. The table votes on whether it was fair."""

    type: Literal["modification.reject"] = "modification.reject"

    def run(self, game: Game) -> None:
        self.as_conceder(game, Modified)
        game.record(ConcessionRejected())


class Narrate(Answer):
    """Tell of being Taken Out, or of the offer's failure. Leave it empty if it was said aloud."""

    deed = "{}'s narration"

    type: Literal["concession.narrate"] = "concession.narrate"
    text: OptionalText | None = None

    def run(self, game: Game) -> None:
        self.as_conceder(game, Narrating)
        leaving.close_concession(game, self.text or "")
        ending.end_if_unopposed(game)


def at_stage(game: Game, stage: type[Stage]) -> Stage:
    concession = game.state.play.concession
    if concession is None:
        raise AgainstRules("no_concession", "No concession is being negotiated.")
    if not isinstance(concession, stage):
        raise AgainstRules("wrong_stage", _NOW[concession.stage])
    return concession
