"""Effects sit on a character or the scene, and count Rounds."""

from typing import Literal

from pydantic import Field

from app.rules import limits
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.engine.game import Game
from app.rules.refusal import AgainstRules, Unknown
from app.rules.state import Effect, State
from app.rules.values import Count, Id, Name, Number


class EffectAdded(Event, type="effect.added"):
    effect: Effect

    def apply(self, state: State) -> State:
        return state.with_conflict(effects=(*state.conflict.effects, self.effect))


class EffectsAged(Event, type="effect.aged"):
    def apply(self, state: State) -> State:
        return state.with_conflict(effects=tuple(e.but(rounds=e.rounds - 1) for e in state.conflict.effects))


class EffectEnded(Event, type="effect.ended"):
    effect: Id
    ran_out: bool

    def apply(self, state: State) -> State:
        return state.with_conflict(effects=tuple(e for e in state.conflict.effects if e.id != self.effect))


class AddEffect(Command):
    """Put an effect on a character or the scene. It loses a Round at the end of each from Round 1 on."""

    roles = GM_ONLY
    deed = "the new effect"

    type: Literal["effect.add"] = "effect.add"
    name: Name
    rounds: Count
    character: Id | None = Field(None, description="Left out, it is on the scene.")
    modifier: Number | None = None

    def run(self, game: Game) -> Id:
        if self.character:
            game.in_conflict(self.character)
        if len(game.conflict().effects) >= limits.EFFECTS:
            raise AgainstRules("limit", f"A conflict holds at most {limits.EFFECTS} effects.")
        effect = Effect(game.new_id(), self.name, self.rounds, self.character, self.modifier or None)
        game.record(EffectAdded(effect))
        return effect.id


class EndEffect(Command):
    """End an effect before its time."""

    roles = GM_ONLY
    deed = "ending the effect"

    type: Literal["effect.end"] = "effect.end"
    effect: Id

    def run(self, game: Game) -> None:
        game.record(EffectEnded(find(game, self.effect).id, ran_out=False))


def find(game: Game, effect: Id) -> Effect:
    conflict = game.state.running
    for candidate in conflict.effects if conflict else ():
        if candidate.id == effect:
            return candidate
    raise Unknown("effect")


def count_down(game: Game) -> None:
    for effect in game.state.conflict.effects:
        if effect.rounds == 1:
            game.record(EffectEnded(effect.id, ran_out=True))
    if game.state.conflict.effects:
        game.record(EffectsAged())


def end_those_on(game: Game, character: Id) -> None:
    for effect in game.state.conflict.effects:
        if effect.character == character:
            game.record(EffectEnded(effect.id, ran_out=False))
