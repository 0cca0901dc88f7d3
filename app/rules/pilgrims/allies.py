"""With `wait_for_allies`, the dice wait for those who could join a side.

One who joins is waited for until they are done, or the dice would fall before they had added anything.
Who is asked is fixed as the side enters, so no later change of a seat or a setting throws the dice.
"""

from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.pilgrims import roll
from app.rules.pilgrims.dice import require_roller
from app.rules.pilgrims.state import PilgrimsGame, PilgrimsSettings, PilgrimsState, Side, open_roll, storing
from app.rules.refusal import AgainstRules
from app.rules.values import CharacterId, Id


class AlliesAsked(Event, type="pilgrims.allies_asked"):
    roller: CharacterId
    allies: Annotated[tuple[CharacterId, ...], Field(max_length=limits.CHARACTERS)]

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return storing(state, open_roll(state).with_side(self.roller, asked=self.allies))


class StayedOut(Event, type="pilgrims.stayed_out"):
    character: CharacterId

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return storing(state, open_roll(state).no_longer_asking(self.character))


class AllyDone(Event, type="pilgrims.ally_done"):
    character: CharacterId

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return storing(state, open_roll(state).no_longer_asking(self.character))


class WentOn(Event, type="pilgrims.went_on"):
    roller: CharacterId

    def apply(self, state: PilgrimsState) -> PilgrimsState:
        return storing(state, open_roll(state).with_side(self.roller, asked=()))


class AllysAnswer(Command):
    character: Id
    allies: Annotated[tuple[Id, ...], Field(max_length=limits.IN_CONFLICT)] = Field(
        (), description="Others who do likewise."
    )

    def answering(self, game: PilgrimsGame, question: str) -> list[Id]:
        named = [game.controlled(who) for who in dict.fromkeys((self.character, *self.allies))]
        roll.building(game)
        owed = awaited(game.state)
        for one in named:
            if owed.get(one.id) != question:
                raise AgainstRules("not_asked", f"The dice are not waiting for {one.name} to {question}.")
        return [one.id for one in named]


class StayOut(AllysAnswer):
    """Let the dice fall without joining or helping. One can still do either until they do."""

    deed = "{} staying out"

    type: Literal["roll.stay_out"] = "roll.stay_out"

    def run(self, game: PilgrimsGame) -> None:
        for who in self.answering(game, "join"):
            game.record(StayedOut(who))


class Done(AllysAnswer):
    """Having joined, say that one has no more to add, so that the dice need not wait."""

    deed = "{} being done"

    type: Literal["roll.done"] = "roll.done"

    def run(self, game: PilgrimsGame) -> None:
        for who in self.answering(game, "justify"):
            game.record(AllyDone(who))


class GoOn(Command):
    """As a roller, stop waiting for the side's allies."""

    deed = "{} going on without allies"

    type: Literal["roll.go_on"] = "roll.go_on"
    character: Id

    def run(self, game: PilgrimsGame) -> None:
        if not awaited_by(game.state, require_roller(game, self.character)):
            raise AgainstRules("not_waiting", f"{game.state.name(self.character)} is waiting for no ally.")
        game.record(WentOn(self.character))


def ask(game: PilgrimsGame, roller: Id) -> None:
    """A roller need not wait for their own seat's characters."""
    state = game.state
    if PilgrimsSettings.of(state).wait_for_allies:
        seat, opened = state.controller(roller), open_roll(state)
        others = [who for who in _allies(state, roller) if state.controller(who) != seat]
        if asked := roll.free_to_enter(state, (who for who in others if who not in opened.rivals)):
            game.record(AlliesAsked(roller, tuple(asked)))


def awaited_by(state: PilgrimsState, side: Side) -> dict[Id, str]:
    """Each ally that the side waits for, and for what. Helping, or declining to oppose, is an answer."""
    if not side.asked:
        return {}
    joined = {who for one in open_roll(state).sides for who in one.joiners}
    undecided = set(roll.free_to_enter(state, side.asked))
    return {
        who: "justify" if who in joined else "join" for who in side.asked if who in joined or who in undecided
    }


def awaited(state: PilgrimsState) -> dict[Id, str]:
    return {who: owes for side in open_roll(state).sides for who, owes in awaited_by(state, side).items()}


def _allies(state: PilgrimsState, roller: Id) -> list[Id]:
    """The roller's Party. Between conflicts, the players' characters in the scene are one."""
    if conflict := state.running:
        return [who for who in conflict.present if conflict.members[who] == conflict.members[roller]]
    if not state.play.characters[roller].is_players:
        return []
    scene = state.play.scene
    near = scene.cast if scene and scene.cast else state.play.characters
    return [who for who in near if not state.controller(who).is_gm]
