"""Conceding by the book: no bargaining and no vote, and fate points when the conflict ends."""

from app.rules.core.concession import OfferConcession
from app.rules.core.negotiation import Narrating, Offer, Terms
from app.rules.engine.event import Event
from app.rules.fate import spreads
from app.rules.fate.state import ACTING, FateGame, FateSettings, FateState, with_tally
from app.rules.refusal import AgainstRules
from app.rules.values import CharacterId, Id, except_for


class Conceded(Event, type="fate.conceded"):
    id: Id
    by: CharacterId
    to: CharacterId
    terms: Terms

    def apply(self, state: FateState) -> FateState:
        offer = Offer(self.id, self.by, self.to, self.terms, None, {self.by: len(state.conflict.wounds)})
        state = with_tally(state, conceded=(*except_for(state.own.tally.conceded, self.by), self.by))
        return state.with_play(concession=Narrating(offer, None))


class Concede(OfferConcession):
    """Offer an opponent terms for being Taken Out. By the book, it goes straight to the narration."""

    def offer(self, game: FateGame) -> Id:
        if not by_the_book(game.state):
            return super().offer(game)
        facing = (roll for roll in game.state.own.open_rolls.values() if roll.target == self.character)
        spread = game.state.own.spread
        in_the_blast = spread and self.character in spread.targets and spreads.aim(game.state)
        if in_the_blast or any(roll.thrown or roll.fixed == ACTING for roll in facing):
            raise AgainstRules("dice_thrown", "The dice have fallen. Concede once this roll is settled.")
        conceded = Conceded(game.new_id(), self.character, self.to, self.terms)
        game.record(conceded)
        return conceded.id


def by_the_book(state: FateState) -> bool:
    return FateSettings.of(state).concessions == "book"
