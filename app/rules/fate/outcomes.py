"""The result of each action, once nobody has more to invoke."""

from app.rules.engine.event import Event
from app.rules.fate import aspects
from app.rules.fate.presets import Preset, in_force
from app.rules.fate.state import (
    POOL,
    Action,
    FateGame,
    FateState,
    Outcome,
    Roll,
    Shifts,
    Stage,
    allied,
    is_players,
    open_roll,
    parties_of,
    with_roll,
)
from app.rules.values import Id


class RollDecided(Event, type="fate.roll_decided"):
    outcome: Outcome
    hit: Shifts

    def apply(self, state: FateState) -> FateState:
        return with_roll(state, open_roll(state).but(stage=Stage.DECIDED, hit=self.hit))


def decide(game: FateGame) -> None:
    roll = open_roll(game.state)
    game.record(RollDecided(roll.outcome, hit(roll)))
    match roll.attempt.action:
        case Action.OVERCOME:
            _overcome(game, roll)
        case Action.ADVANTAGE if roll.attempt.known_aspect:
            _use_known_aspect(game, roll, roll.attempt.known_aspect)
        case Action.ADVANTAGE:
            _create_aspect(game, roll, roll.attempt.aspect or "")
        case Action.ATTACK:
            _attack(game, roll)
    if roll.target and defender_earns_boost(in_force(game.state), roll):
        aspects.give_boost(game, roll.target, "The upper hand")


def defender_earns_boost(preset: Preset, roll: Roll) -> bool:
    """For a defense with style. In Core, standing in the way of an overcome is not a defense."""
    is_defense = roll.attempt.action is not Action.OVERCOME or preset.overcome_is_defended
    return bool(roll.target) and is_defense and Outcome.of(-roll.shifts) is Outcome.STYLE


def create_at_a_cost(game: FateGame, roll: Roll) -> None:
    opponent = opponent_in(game.state, roll)
    aspects.place(game, roll.attempt.aspect or "", roll.target, (opponent,) if opponent else ())


def hit(roll: Roll) -> int:
    return max(0, roll.force - (roll.choice == "boost")) if roll.attempt.action is Action.ATTACK else 0


def _overcome(game: FateGame, roll: Roll) -> None:
    if roll.outcome is Outcome.STYLE:
        aspects.give_boost(game, roll.initiator, "Momentum")


def _create_aspect(game: FateGame, roll: Roll, name: str) -> None:
    match roll.outcome:
        case Outcome.FAIL if roll.choice == "cost":
            create_at_a_cost(game, roll)
        case Outcome.TIE:
            aspects.give_boost(game, roll.initiator, name)
        case Outcome.SUCCEED:
            aspects.place(game, name, roll.target, (roll.initiator,))
        case Outcome.STYLE:
            aspects.place(game, name, roll.target, (roll.initiator, roll.initiator))


def _use_known_aspect(game: FateGame, roll: Roll, known: Id) -> None:
    aspect = aspects.lookup(game.state, known)  # the GM may have taken it away or hidden it meanwhile
    holder: Id | None = roll.initiator
    if roll.outcome is Outcome.FAIL:
        holder = opponent_in(game.state, roll) if in_force(game.state).failure_gives_invoke else None
    if aspect and holder and not aspects.is_hidden(aspect):
        aspects.grant(game, aspect, holder, 2 if roll.outcome is Outcome.STYLE else 1)


def _attack(game: FateGame, roll: Roll) -> None:
    """A tie with no weapon earns a boost, and so does a hit that armor reduces to nothing."""
    if roll.choice == "boost" or (roll.outcome is not Outcome.FAIL and not roll.force):
        aspects.give_boost(game, roll.initiator, "An opening")


def opponent_in(state: FateState, roll: Roll) -> Id | None:
    """The defender. Against a difficulty it is the GM, or for a GM's character its first opponent."""
    if roll.target:
        return roll.target
    contest = state.own.running_contest
    rivals = (who for who in contest.lanes if not allied(state, who, roll.initiator)) if contest else ()
    if is_players(state, roll.initiator):
        return next((who for who in rivals if is_players(state, who)), POOL)
    present = state.conflict.present if state.running else parties_of(state)
    return next((who for who in present if not allied(state, who, roll.initiator)), None)
