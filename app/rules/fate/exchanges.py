"""Opening a conflict, who acts when, and full defense."""

from typing import Literal

from pydantic import Field

from app.rules.core import turns
from app.rules.core.setup import LayOut, PrepareConflict, StartConflict
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.fate import aspects, mobs
from app.rules.fate.presets import Kind, in_force
from app.rules.fate.state import FateGame, FateState, conflict_kind, with_tally
from app.rules.refusal import AgainstRules
from app.rules.state import Character
from app.rules.values import CharacterId, Id, except_for


class NextPicked(Event, type="fate.next_picked"):
    character: CharacterId
    next: CharacterId

    def apply(self, state: FateState) -> FateState:
        conflict = state.conflict
        done = (who for who in conflict.order if who in conflict.acted)
        return state.with_conflict(order=(*done, self.next, *except_for(conflict.yet_to_act, self.next)))


class FullDefenseTaken(Event, type="fate.full_defense_taken"):
    character: CharacterId

    def apply(self, state: FateState) -> FateState:
        tally = state.own.tally
        return with_tally(
            state,
            full_defense={**tally.full_defense, self.character: state.conflict.round},
            untested=(*except_for(tally.untested, self.character), self.character),
        )


class OpenerChosen(Event, type="fate.opener_chosen"):
    character: CharacterId

    def apply(self, state: FateState) -> FateState:
        return state.with_conflict(order=(self.character, *except_for(state.conflict.order, self.character)))


class WithKind(LayOut):
    kind: Kind = Field("physical", description="It decides the order, and which track an attack lands on.")

    def opening(self) -> str:
        return self.kind


class Start(WithKind, StartConflict):
    """Start a conflict between two or more Parties, or one Party and a situation."""

    type: Literal["conflict.start"] = "conflict.start"


class Prepare(WithKind, PrepareConflict):
    """Lay out a conflict for later. Only the GM sees it."""

    type: Literal["conflict.prepare"] = "conflict.prepare"


class PickNext(Command):
    """In Condensed, having acted, say who goes next. The last in an exchange picks who opens the next."""

    deed = "{}'s choice of who is next"

    type: Literal["turn.next"] = "turn.next"
    character: Id
    next: Id

    def run(self, game: FateGame) -> None:
        name, picked = game.controlled(self.character).name, game.in_conflict(self.next)
        game.require_no_concession()
        if chooser(game.state) != self.character:
            raise AgainstRules("not_asked", f"It is not for {name} to pick who is next.")
        if picked.id not in (_still_to_act(game.state) or _free_next_exchange(game.state)):
            raise AgainstRules("has_acted", f"{picked.name} has no Turn left in this exchange.")
        if not _still_to_act(game.state):
            for helper in game.state.conflict.yet_to_act:
                game.record(turns.TurnSkipped(helper))
            turns.begin_next_round(game)
        game.record(NextPicked(self.character, picked.id))
        turns.begin_next_turn(game)


class ChooseOpener(Command):
    """In Condensed, before anyone has acted, give the first Turn to whomever the table has chosen."""

    roles = GM_ONLY
    deed = "the choice of who opens"

    type: Literal["turn.first"] = "turn.first"
    character: Id

    def run(self, game: FateGame) -> None:
        opener = game.in_conflict(self.character)
        game.require_no_concession()
        if not opener_is_open(game.state):
            raise AgainstRules(
                "not_asked", "The table chooses who opens only in Condensed, before anyone acts."
            )
        if opener.id != game.state.conflict.turn:
            game.record(OpenerChosen(opener.id))
            turns.begin_next_turn(game)


class FullDefense(turns.Action):
    """Give the Turn to defense, for +2 to defend until the next one."""

    deed = "{}'s full defense"

    type: Literal["turn.defend"] = "turn.defend"

    def act(self, game: FateGame, character: Character) -> None:
        game.record(FullDefenseTaken(character.id))


def order(state: FateState) -> list[Id]:
    """By the skills for this kind of conflict. Ties go to players' characters, then to the first listed."""
    skills = in_force(state).order[conflict_kind(state)]

    def rank(character: Id) -> tuple[int, ...]:
        sheet = state.own.sheets[character]
        ratings = (sheet.rating(skill) + mobs.bonus(state, character, skill) for skill in skills)
        return *(-rating for rating in ratings), not state.play.characters[character].is_players

    return sorted(state.conflict.present, key=rank)


def opener_is_open(state: FateState) -> bool:
    conflict, own = state.running, state.own
    if not conflict or conflict.round > 1 or conflict.acted or own.open_rolls or own.tally.stepped:
        return False
    return in_force(state).elective_order


def reward_idle_defense(game: FateGame, character: Id) -> None:
    """Condensed's "Full Defense": a boost, if the next Turn comes with no defense rolled."""
    state, tally = game.state, game.state.own.tally
    idle = character in tally.untested and tally.full_defense[character] == state.conflict.round - 1
    if idle and in_force(state).idle_defense_boosts:
        aspects.give_boost(game, character, "Time to prepare")


def chooser(state: FateState) -> Id | None:
    conflict = state.conflict
    has_just_acted = conflict.turn in conflict.acted and conflict.has(conflict.turn or "")
    return conflict.turn if has_just_acted and in_force(state).elective_order else None


def candidates(state: FateState) -> list[Id]:
    """Who can be picked to go next. A helper whose Turn is spent cannot."""
    free = _free_next_exchange(state)
    return _still_to_act(state) or [who for who in order(state) if who in free]


def in_full_defense(state: FateState, character: Id) -> bool:
    conflict, taken = state.running, state.own.tally.full_defense.get(character)
    if conflict is None or taken is None or not conflict.has(character):
        return False
    turn_has_come = character == conflict.turn or character in conflict.acted
    return conflict.round == taken or (conflict.round == taken + 1 and not turn_has_come)


def _free_next_exchange(state: FateState) -> set[Id]:
    conflict = state.conflict
    return set(conflict.present) - (set(conflict.owing) - set(conflict.yet_to_act))


def _still_to_act(state: FateState) -> list[Id]:
    return [who for who in state.conflict.yet_to_act if who not in state.conflict.owing]
