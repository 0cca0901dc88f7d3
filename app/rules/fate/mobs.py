"""A mob: identical nameless characters on one sheet, who roll together and fall one after another."""

from pydantic import Field

from app.rules.engine.command import Form
from app.rules.engine.event import Event
from app.rules.fate.limits import MOB
from app.rules.fate.presets import Preset, in_force
from app.rules.fate.state import (
    Bonus,
    FateGame,
    FateState,
    Heads,
    MemberBoxes,
    Mob,
    Source,
    open_roll,
    storing,
)
from app.rules.refusal import Invalid
from app.rules.values import CharacterId, Id, without


class MobWritten(Event, type="fate.mob_written"):
    character: CharacterId
    mob: Mob | None

    def apply(self, state: FateState) -> FateState:
        return with_mob(state, self.character, self.mob)


class MobHit(Event, type="fate.mob_hit"):
    character: CharacterId
    fallen: Heads
    mob: Mob  # what is left of it

    def apply(self, state: FateState) -> FateState:
        state = with_mob(state, self.character, self.mob)
        return storing(state, open_roll(state).but(hit=0)) if self.mob.count else state


class MobForm(Form):
    """With neither field, the character is not a mob."""

    count: Heads | None = Field(None, description=f"How many are standing, up to {MOB}.")
    boxes: MemberBoxes | None = Field(None, description="Each member's stress boxes.")

    def written_over(self, was: Mob | None) -> Mob | None:
        if self.count is None:
            if self.boxes is not None:
                raise Invalid("Say how many are in the mob, or leave its stress boxes out too.")
            return None
        if self.count == 0 and was is None:
            raise Invalid("A new mob needs at least one member.")
        was = was or Mob(self.count, 0)
        boxes = was.boxes if self.boxes is None else self.boxes
        return Mob(self.count, boxes, min(was.stress, boxes))


def write(game: FateGame, character: Id, form: MobForm | None, stress: int | None) -> None:
    """Anyone may send back what the view gave them."""
    was = game.state.own.mobs.get(character)
    now = form.written_over(was) if form else was
    if stress is not None and stress != (was.stress if was else 0):
        if now is None or stress > now.boxes:
            raise Invalid("A mob's stress cannot be more than one member's boxes.")
        now = now.but(stress=stress)
    if now != was:
        game.require_gm("change a mob")
        game.record(MobWritten(character, now))


def copy(game: FateGame, original: Id, character: Id) -> None:
    if mob := game.state.own.mobs.get(original):
        game.record(MobWritten(character, Mob(max(1, mob.count), mob.boxes)))


def teamwork(preset: Preset, mob: Mob | None, rating: int) -> int:
    """What the others add to one member's roll at this rating, by the preset's rules for teamwork."""
    if mob is None or mob.count < 2 or (preset.help_needs_skill and rating < 1):
        return 0
    return min(mob.count - 1, rating) if preset.help_is_capped else mob.count - 1


def bonus(state: FateState, character: Id, skill: str) -> int:
    mob = state.own.mobs.get(character)
    return teamwork(in_force(state), mob, state.own.sheets[character].rating(skill)) if mob else 0


def bonuses(state: FateState, character: Id, skill: str) -> tuple[Bonus, ...]:
    amount = bonus(state, character, skill)
    return (Bonus(Source.MOB, character, "Teamwork", amount),) if amount else ()


def take_hit(game: FateGame, character: Id) -> bool:
    """A member falls to one shift more than their boxes, and the rest goes on. Returns whether any stand."""
    mob = game.state.own.mobs[character]
    fallen, stress = divmod(mob.stress + open_roll(game.state).hit, mob.boxes + 1)
    left = Mob(mob.count - fallen, mob.boxes, stress) if fallen < mob.count else Mob(0, mob.boxes)
    game.record(MobHit(character, mob.count - left.count, left))
    return left.count > 0


def with_mob(state: FateState, character: Id, mob: Mob | None) -> FateState:
    mobs = state.own.mobs
    return state.with_own(mobs={**mobs, character: mob} if mob else without(mobs, character))
