"""Splitting a mob in two, and merging two into one."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules.core import board, characters, copying, leaving, setup
from app.rules.core.conflict import Entered
from app.rules.core.portraits import set_portrait
from app.rules.core.scenes import UpdateScene, add_to_cast
from app.rules.engine.command import GM_ONLY, Command
from app.rules.engine.event import Event
from app.rules.fate import gear, sheets
from app.rules.fate.limits import MOB
from app.rules.fate.mobs import with_mob
from app.rules.fate.state import FateGame, FateState, Mob, allied
from app.rules.refusal import AgainstRules
from app.rules.state import Exit
from app.rules.values import CharacterId, Id, except_for

Members = Annotated[int, Field(ge=1, le=MOB)]


class MobSplit(Event, type="fate.mob_split"):
    character: CharacterId
    into: CharacterId
    count: Members

    def apply(self, state: FateState) -> FateState:
        mob = state.own.mobs[self.character]
        state = with_mob(state, self.character, mob.but(count=mob.count - self.count))
        return with_mob(state, self.into, Mob(self.count, mob.boxes))


class MobsMerged(Event, type="fate.mobs_merged"):
    character: CharacterId
    into: CharacterId
    mob: Mob  # the two together

    def apply(self, state: FateState) -> FateState:
        return with_mob(with_mob(state, self.character, Mob(0, self.mob.boxes)), self.into, self.mob)


class Split(Command):
    """Make a second mob of some of its members, in the same zone and Party. It takes no Turn."""

    roles = GM_ONLY
    deed = "splitting {}"

    type: Literal["mob.split"] = "mob.split"
    character: Id
    count: Members | None = Field(None, description="How many leave it. By default half, rounded down.")

    def run(self, game: FateGame) -> Id:
        mob, state = _at_ease(game, self.character), game.state
        original, count = game.character(self.character), self.count or mob.count // 2
        if not 0 < count < mob.count:
            raise AgainstRules("mob_too_small", f"{original.name} must keep at least one member.")
        characters.require_room(game, 1)
        conflict = state.running if state.running and state.running.has(original.id) else None
        if conflict:
            setup.require_room(len(conflict.present) + 1)
        half = original.but(id=game.new_id(), name=copying.free_name(game, original.name), consequences=())
        game.record(characters.CharacterCreated(half))
        set_portrait(game, half.id, state.play.portraits.get(original.id))
        sheets.copy(game, original.id, half.id)
        game.record(MobSplit(original.id, half.id, count))
        if state.play.scene and original.id in state.play.scene.cast and not half.hidden:
            add_to_cast(game, [half.id])
        if conflict:
            this_round = original.id in conflict.yet_to_act and original.id not in conflict.owing
            game.record(Entered(half.id, conflict.members[original.id], this_round))
        board.place(game, [half.id], state.play.board.positions.get(original.id))
        return half.id


class Merge(Command):
    """Move a mob's members into another that is just like it. The empty one is retired."""

    roles = GM_ONLY
    deed = "merging {}"

    type: Literal["mob.merge"] = "mob.merge"
    character: Id
    into: Id

    def run(self, game: FateGame) -> None:
        joining, joined = _at_ease(game, self.character), _at_ease(game, self.into)
        state, conflict, scene = game.state, game.state.running, game.state.play.scene
        if not alike(state, self.character, self.into):
            raise AgainstRules(
                "mobs_differ", "Only two mobs with the same skills, ratings and stress boxes can merge."
            )
        fighting = [conflict is not None and conflict.has(who) for who in (self.character, self.into)]
        if fighting[0] and not (fighting[1] and allied(state, self.character, self.into)):
            raise AgainstRules("not_an_ally", f"{state.name(self.character)} can only join an ally.")
        if joining.count + joined.count > MOB:
            raise AgainstRules("limit", f"A mob has at most {MOB} members.")
        together = Mob(joining.count + joined.count, joined.boxes, max(joining.stress, joined.stress))
        game.record(MobsMerged(self.character, self.into, together))
        if fighting[0]:
            leaving.leave(game, self.character, Exit.REMOVED)
        board.place(game, [self.character], None)
        if scene and self.character in scene.cast:
            UpdateScene(cast=list(except_for(scene.cast, self.character))).run(game)
        game.record(characters.CharacterRetired(self.character, True))


def alike(state: FateState, one: Id, other: Id) -> bool:
    mobs, held = state.own.mobs, state.own.sheets
    same_skills = set(held[one].skills) == set(held[other].skills)
    same_arms = _ratings(state, one) == _ratings(state, other)
    return one != other and mobs[one].boxes == mobs[other].boxes and same_skills and same_arms


def _ratings(state: FateState, character: Id) -> list[int]:
    arms = gear.counting(state, character)
    return [
        arms.best(rating, harm).amount for rating in ("weapon", "armor") for harm in ("physical", "mental")
    ]


def _at_ease(game: FateGame, character: Id) -> Mob:
    found, mob = game.character(character), game.state.own.mobs.get(character)
    characters.require_in_play(found)
    if mob is None or mob.count == 0:
        raise AgainstRules("not_a_mob", f"{found.name} is not a mob with anyone left in it.")
    game.require_no_concession()
    asked = (answer.character for answer in game.state.play.called.values())
    if character in (*game.ruleset.rolling(game.state), *asked):
        raise AgainstRules("roll_open", f"{found.name} can regroup once their roll or contest is settled.")
    return mob
