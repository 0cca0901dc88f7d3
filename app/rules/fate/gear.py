"""Weapon and armor ratings, as Core and Condensed both give them, and the gear that carries them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.rules.core.rows import identify
from app.rules.engine.command import Command, Form
from app.rules.engine.event import Event
from app.rules.fate import stress
from app.rules.fate.gear_state import NO_RATING, UNARMED, Arms, Gear, Harm, Rating
from app.rules.fate.limits import GEAR
from app.rules.fate.presets import CORE
from app.rules.fate.state import (
    Action,
    FateGame,
    FateSettings,
    FateState,
    Roll,
    conflict_kind,
    open_roll,
    with_roll,
)
from app.rules.refusal import Unknown
from app.rules.values import Amount, CharacterId, Id, Name, without


class ArmsWritten(Event, type="fate.arms_written"):
    character: CharacterId
    arms: Arms

    def apply(self, state: FateState) -> FateState:
        others = without(state.own.arms, self.character)
        return state.with_own(arms=others if self.arms == UNARMED else {**others, self.character: self.arms})


class RatingsCounted(Event, type="fate.ratings_counted"):
    """As the dice of an attack fall. Gear that is taken up later is too late for it."""

    weapon: Rating
    armor: Rating

    def apply(self, state: FateState) -> FateState:
        return with_roll(state, open_roll(state).but(weapon=self.weapon, armor=self.armor))


class GearForm(Form):
    id: Id | None = Field(None, description="In an update, the piece that this is.")
    name: Name
    weapon: Amount = 0
    armor: Amount = 0
    harm: Harm = Field("physical", description="The kind of harm that it counts for.")
    in_use: bool = True


GearForms = Annotated[list[GearForm], Field(max_length=GEAR)]


class UseGear(Command):
    """Take up a piece of gear, or put it away. It takes no Turn."""

    deed = "the change to {}'s gear"

    type: Literal["gear.use"] = "gear.use"
    character: Id
    gear: Id
    in_use: bool = True

    def run(self, game: FateGame) -> None:
        was = arms_of(game.state, game.controlled(self.character).id)
        if not any(one.id == self.gear for one in was.gear):
            raise Unknown("gear")
        gear = tuple(one.but(in_use=self.in_use) if one.id == self.gear else one for one in was.gear)
        if gear != was.gear:
            game.record(ArmsWritten(self.character, was.but(gear=gear)))


def arms_of(state: FateState, character: Id) -> Arms:
    return state.own.arms.get(character, UNARMED)


def counting(state: FateState, character: Id) -> Arms:
    """Nothing, while the campaign has ratings switched off."""
    arms = arms_of(state, character)
    return arms if arms is UNARMED or FateSettings.of(state).weapon_ratings else UNARMED


def write(
    game: FateGame, character: Id, weapon: int | None, armor: int | None, forms: Sequence[GearForm] | None
) -> None:
    was = now = arms_of(game.state, character)
    if weapon is not None:
        now = now.but(weapon=weapon)
    if armor is not None:
        now = now.but(armor=armor)
    if forms is not None:
        rows = zip(identify(game, forms, was.gear), forms, strict=True)
        now = now.but(gear=tuple(Gear(id, f.name, f.weapon, f.armor, f.harm, f.in_use) for id, f in rows))
    if now != was:
        game.record(ArmsWritten(character, now))


def copy(game: FateGame, original: Id, character: Id) -> None:
    if arms := game.state.own.arms.get(original):
        gear = tuple(one.but(id=game.new_id()) for one in arms.gear)
        game.record(ArmsWritten(character, arms.but(gear=gear)))


def count(game: FateGame) -> None:
    """Fix the ratings of the roll in hand."""
    weapon, armor = ratings(game.state, open_roll(game.state))
    if weapon.amount or armor.amount:
        game.record(RatingsCounted(weapon, armor))


def ratings(state: FateState, roll: Roll) -> tuple[Rating, Rating]:
    """The attacker's weapon and the target's armor, as their sheets stand."""
    if not state.own.arms or roll.attempt.action is not Action.ATTACK or roll.held:
        return NO_RATING, NO_RATING
    harm = harm_of(state, roll.attempt.track, roll.target or roll.initiator)
    armor = counting(state, roll.target).best("armor", harm) if roll.target else NO_RATING
    return counting(state, roll.initiator).best("weapon", harm), armor


def shown(state: FateState, roll: Roll) -> tuple[Rating, Rating]:
    """What everyone sees: the weapon once the attack is declared, and the armor once the dice fall."""
    return (roll.weapon, roll.armor) if roll.thrown else (ratings(state, roll)[0], NO_RATING)


def harm_of(state: FateState, track: str | None, target: Id) -> str | None:
    """Physical or mental, by whatever name the target has that track. None for another, such as wealth."""
    if track is None or track in CORE.order:
        return track or conflict_kind(state)
    for kind in (conflict_kind(state), *CORE.order):
        if stress.defenses(state, target, stress.called(state, target, kind)).track == track:
            return kind
    return None
