"""An attack on several targets: one total, split or on a whole zone, and a defense each."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from app.rules import limits
from app.rules.core import board, turns
from app.rules.core.call_state import Total
from app.rules.engine.command import Command
from app.rules.engine.event import Event
from app.rules.fate import invoking, roll, side_rolls
from app.rules.fate.settling import RollSettled
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    Action,
    Attempt,
    FateGame,
    FateState,
    Roll,
    RolledAs,
    Side,
    Spread,
    allied,
    as_rating,
)
from app.rules.refusal import AgainstRules, Invalid
from app.rules.values import Amount, CharacterId, Id, Name, OptionalText, Value


class SpreadDeclared(Event, type="fate.spread_declared"):
    spread: Spread

    def apply(self, state: FateState) -> FateState:
        return state.with_own(spread=self.spread)


class Share(Value):
    target: CharacterId
    shifts: Total


class ShiftsShared(Event, type="fate.shifts_shared"):
    """With no shares, the attack has come to nothing."""

    character: CharacterId
    shares: tuple[Share, ...]


class SpreadEnded(Event, type="fate.spread_ended"):
    def apply(self, state: FateState) -> FateState:
        return state.with_own(spread=None)


class AttackSeveral(Command, roll.Rolling):
    """Attack everyone in a zone, or roll a total to split. The dice fall at once, and it takes the Turn."""

    deed = "{}'s attack on several"

    type: Literal["roll.spread"] = "roll.spread"
    zone: Id | None = Field(None, description="Left out, the total is split with `roll.split`.")
    track: Name | None = Field(None, description="What it lands on, if not the conflict's kind.")
    text: OptionalText = Field("", description="What they do, in the player's words.")

    def rolled_as(self) -> RolledAs:
        return "attack"

    def run(self, game: FateGame) -> Id:
        turns.require_turn(game, self.character)
        state, zone = game.state, board.find(game, self.zone) if self.zone else None
        targets = caught_in(state, zone.id, self.character) if zone else []
        if zone and not targets:
            raise AgainstRules("not_an_opponent", f"Nobody else in the conflict is in {zone.name}.")
        if not (zone or opponents(state, self.character)):
            raise AgainstRules("not_an_opponent", "There is no opponent to attack.")
        if state.own.spread:
            raise AgainstRules("roll_open", "The last attack on several must be settled first.")
        track = roll.track_for(state, self.track)
        attempt = Attempt(self.character, Action.ATTACK, self.text.strip(), track=track)
        sides = self.side(game), Side(None)
        spread = Spread(game.new_id(), self.character, zone.name if zone else None, tuple(targets))
        made = side_rolls.begin(game, spread.id, attempt, sides, fixed=OPPOSING, held=True)
        game.record(SpreadDeclared(spread))
        roll.throw(game, sides[OPPOSING])
        return made


class Split(Command):
    """Share the whole total out among opponents. Each defends against their share."""

    deed = "{}'s split"

    type: Literal["roll.split"] = "roll.split"
    character: Id
    shares: Annotated[dict[Id, Amount], Field(max_length=limits.IN_CONFLICT)] = Field(
        description="Shifts, by the id of each target. One who is given 0 is not attacked."
    )

    def run(self, game: FateGame) -> None:
        name, state = game.controlled(self.character).name, game.state
        game.require_no_concession()
        spread, aimed = state.own.spread, aim(state)
        if not (spread and aimed) or spread.zone or spread.character != self.character:
            raise AgainstRules("not_asked", f"{name} has no shifts to split.")
        shares = {who: shifts for who, shifts in self.shares.items() if shifts}
        for target in map(game.in_conflict, shares):
            if allied(state, self.character, target.id):
                raise AgainstRules("not_an_opponent", f"{target.name} is not an opponent.")
        total, given = max(0, aimed.sides[ACTING].total), sum(shares.values())
        if given != total:
            raise Invalid(f"Those shares add up to {given}. There are {total} to split.")
        _share_out(game, aimed, shares)


def caught_in(state: FateState, zone: Id, attacker: Id) -> list[Id]:
    """Friend and foe alike."""
    positions = state.play.board.positions
    return [who for who in state.conflict.present if positions.get(who) == zone and who != attacker]


def opponents(state: FateState, attacker: Id) -> list[Id]:
    return [who for who in state.conflict.present if not allied(state, attacker, who)]


def aim(state: FateState) -> Roll | None:
    """The attacker's roll, until its total is shared out."""
    rolls = side_rolls.parts_of(state, state.own.spread.id) if state.own.spread else ()
    return next((one for one in rolls if one.held), None)


def to_split(state: FateState) -> Roll | None:
    """The attacker's roll, once they have let it stand."""
    aimed = aim(state)
    return aimed if aimed and not invoking.unready(side_rolls.holding(state, aimed)) else None


def waiting(state: FateState) -> list[tuple[Id, str]]:
    return [(aimed.initiator, "split")] if (aimed := to_split(state)) else []


def carry_on(game: FateGame) -> None:
    state, spread = game.state, game.state.own.spread
    if spread is None:
        return
    if aimed := to_split(state):
        total, who = aimed.sides[ACTING].total, spread.character
        if spread.zone:
            _share_out(game, aimed, {one: total for one in spread.targets if state.conflict.has(one)})
        elif total <= 0 or not (state.conflict.has(who) and opponents(state, who)):
            _share_out(game, aimed, {})
    if not side_rolls.parts_of(game.state, spread.id):
        game.record(SpreadEnded())
        game.record(turns.TurnEnded(spread.character))


def lapse(game: FateGame) -> None:
    if game.state.own.spread:
        game.record(SpreadEnded())


def _share_out(game: FateGame, aimed: Roll, shares: Mapping[Id, int]) -> None:
    attacker = aimed.initiator
    game.record(ShiftsShared(attacker, tuple(Share(who, shifts) for who, shifts in shares.items())))
    side_rolls.take_up(game, aimed)
    game.record(RollSettled())
    for target, shifts in shares.items():
        share = Side(attacker, aimed.sides[ACTING].skill, as_rating(shifts))
        side_rolls.begin(game, aimed.part_of or "", aimed.attempt, (share, Side(target)), fixed=ACTING)
