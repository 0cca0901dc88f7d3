"""Leaving a conflict, and closing a concession, which may take its conceders out."""

from typing import Annotated

from app.rules.core import effects, ledger
from app.rules.core.negotiation import Narrating, Negotiation
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.state import Exit, State
from app.rules.values import CharacterId, Id, OptionalText, Words, except_for, without


class Left(Event, type="conflict.left"):
    character: CharacterId
    how: Exit

    def apply(self, state: State) -> State:
        conflict = state.conflict
        state = state.with_conflict(
            left={**conflict.left, self.character: self.how}, order=except_for(conflict.order, self.character)
        )
        if concession := state.play.concession:  # an ally who signed it is no longer part of it
            offer = concession.offer.but(conceders=without(concession.offer.conceders, self.character))
            return state.with_play(concession=concession.but(offer=offer))
        return state


class ConcessionEnded(Event, type="concession.ended"):
    narration: Annotated[OptionalText, Words("A narration")]
    lapsed: bool

    def apply(self, state: State) -> State:
        offered = {**state.conflict.offered, **negotiation(state).offer.conceders}
        return state.with_conflict(offered=offered).with_play(concession=None).with_table(ballots={})


def negotiation(state: State) -> Negotiation:
    """The open negotiation, for code that only runs when there is one."""
    if state.play.concession is None:
        raise LookupError("No concession is open.")
    return state.play.concession


def leave(game: Game, character: Id, how: Exit) -> None:
    game.record(Left(character, how))
    effects.end_those_on(game, character)
    game.ruleset.left(game, character, how)


def close_concession(game: Game, narration: str = "", lapsed: bool = False) -> None:
    concession = negotiation(game.state)
    game.record(ConcessionEnded(narration, lapsed))
    if isinstance(concession, Narrating) and concession.accepted:
        for conceder in concession.offer.conceders:
            leave(game, conceder, Exit.CONCEDED)


def lapse_concession(game: Game) -> None:
    concession = negotiation(game.state)
    close_concession(game, lapsed=True)
    if concession.modification and not isinstance(concession, Narrating):
        ledger.pay(game, concession.offer.by, concession.offer.to, "the modification lapsed")
