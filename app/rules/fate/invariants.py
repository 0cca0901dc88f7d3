"""What must hold of this ruleset's part of play."""

from collections import Counter
from collections.abc import Iterator

from app.rules import limits
from app.rules.core import called_rolls
from app.rules.fate import aspects, skill_roles, stress
from app.rules.fate.limits import FREE_INVOKES, IN_SCENE
from app.rules.fate.presets import BOOK_SKILLS, CORE, PRESETS
from app.rules.fate.state import ACTING, POOL, AspectKind, FateState, Roll, Stage
from app.rules.values import match_key


def faults(state: FateState) -> list[str]:
    own, characters = state.own, state.play.characters
    if own.sheets.keys() != characters.keys() or POOL in characters:
        return ["a character has no sheet, or a sheet no character"]
    if not {None, POOL, *characters} >= set(_spenders(state)) or not {None, *characters} >= set(
        _named(state)
    ):
        return ["play names a character who does not exist"]
    if any(who not in characters or mob.count < 0 or mob.stress > mob.boxes for who, mob in own.mobs.items()):
        return ["a mob has lost more than it had"]
    return [
        *_sheet_faults(state),
        *_list_faults(state),
        *_scene_faults(state),
        *_conflict_faults(state),
        *_contest_faults(state),
        *_side_roll_faults(state),
        *_called_faults(state),
        *_recovery_faults(state),
        *(fault for roll in own.every_roll.values() for fault in _roll_faults(state, roll)),
    ]


def _rolls(state: FateState) -> list[Roll]:
    return [roll for roll in (*state.own.every_roll.values(), state.own.last_roll) if roll]


def _spenders(state: FateState) -> Iterator[str]:
    yield from (holder for holders in state.own.free_invokes.values() for holder in holders)
    yield from (bonus.by for roll in _rolls(state) for side in roll.sides for bonus in side.bonuses)


def _named(state: FateState) -> Iterator[str | None]:
    own = state.own
    yield from (*own.tally.owed, *own.tally.conceded, *own.untold, *own.untold.values())
    yield from (*own.arms, *own.stunt_ties)
    yield from (aspect.on for aspect in own.scene.aspects)
    yield from (who for roll in _rolls(state) for who in (roll.initiator, *roll.rollers, *roll.helpers))
    yield from (who for compel in own.compels for who in (compel.character, compel.proposer))
    yield from (*own.contest.lanes, *own.contest.forfeited) if own.contest else ()
    yield from (who for pledge in own.pledges for who in (pledge.helper, pledge.helps))


def _sheet_faults(state: FateState) -> Iterator[str]:
    own = state.own
    if any(sheet.size > limits.ON_SHEET for sheet in own.sheets.values()):
        yield "a sheet holds too much"
    if any(earned.skill_points < 0 for earned in own.growth.values()):
        yield "a character has spent more skill points than they had"
    for who, ties in own.stunt_ties.items():
        if not {stunt.id for stunt in own.sheets[who].stunts} >= {tie.stunt for tie in ties}:
            yield "a stunt that does not exist is tied"


def _list_faults(state: FateState) -> Iterator[str]:
    own = state.own
    if any(one.preset not in PRESETS for one in own.set_aside):
        yield "lists are set aside for a preset that does not exist"
    if any(one.book not in BOOK_SKILLS for one in skill_roles.rules_of(state).names):
        yield "a skill that is in no book is listed as renamed"
    if own.conditions and len({match_key(one.name) for one in own.conditions}) < len(own.conditions):
        yield "a condition is listed twice"


def _scene_faults(state: FateState) -> Iterator[str]:
    own, scene = state.own, state.own.scene
    # A roll that was declared with room to spare may still add its aspect. Boosts that rolls earn are extra.
    kinds = Counter(aspect.kind is AspectKind.BOOST for aspect in scene.aspects)
    if max(kinds.values(), default=0) > IN_SCENE + 1:
        yield "the scene holds too many aspects"
    if any(aspect.on != who for who, sheet in own.sheets.items() for aspect in sheet.aspects):
        yield "a sheet holds someone else's aspect"
    if (
        own.free_invokes
        and not {aspect.id for aspect in aspects.everywhere(state)} >= own.free_invokes.keys()
    ):
        yield "there is a free invoke on an aspect that does not exist"
    placed, world = scene.index().by_id, state.play.world
    if not placed.keys() >= own.anchors.keys() or any(a.on and not a.public for a in scene.aspects):
        yield "an aspect that is not on the scene is hidden, or belongs to a zone or to the world"
    elif any(
        anchor.entry not in world or (world[anchor.entry].hidden and placed[aspect].public)
        for aspect, anchor in own.anchors.items()
        if anchor.entry
    ):
        yield "an aspect belongs to an entry of the world that does not exist, or shows a hidden one"
    if any(len(holders) > FREE_INVOKES for holders in own.free_invokes.values()):
        yield "an aspect holds too many free invokes"
    if any(a.kind is AspectKind.BOOST and len(aspects.holders(state, a.id)) != 1 for a in scene.aspects):
        yield "a boost must be exactly one free invoke"


def _conflict_faults(state: FateState) -> Iterator[str]:
    kinds = {setup.opening for setup in state.play.prepared.values()}
    if not CORE.order.keys() >= kinds | ({state.conflict.opening} if state.play.conflict else set()):
        yield "a conflict is neither physical nor mental"
    if state.own.tally.conceded and not state.running:
        yield "someone has conceded outside a conflict"


def _called_faults(state: FateState) -> Iterator[str]:
    for id, roll in state.own.called_rolls.items():
        asked = called_rolls.find(state, id)
        if id not in state.play.called or asked is None or asked.answer.character != roll.initiator:
            yield "a called roll is not one that was called for"
        elif roll.secret != asked.task.secret or not roll.thrown:
            yield "a called roll is not as its call has it"


def _recovery_faults(state: FateState) -> Iterator[str]:
    own, characters = state.own, state.play.characters
    if not characters.keys() >= {*own.extremes, *own.own_lasting_tracks}:
        yield "an extreme consequence or a lasting track is nobody's"
    named = {*own.recoveries, *own.treatments, *own.marked_boxes}
    if named and not named <= {held.id for one in characters.values() for held in one.consequences}:
        yield "a consequence that does not exist is treated, healing or marked"
    if own.to_rename and not {aspect.id for aspect in aspects.everywhere(state)} >= set(own.to_rename):
        yield "a consequence that does not exist waits for a new name"
    if any(boxes > stress.MOST_BOXES for boxes in own.marked_boxes.values()):
        yield "a condition has more boxes marked than any can have"


def _contest_faults(state: FateState) -> Iterator[str]:
    contest = state.own.contest
    if contest is None:
        return
    sides, lanes = contest.sides, range(len(contest.sides))
    if len(contest.lanes) < sum(len(side.characters) for side in sides) or not sides[0].characters:
        yield "a contest has nobody in it, or someone twice"
    if contest.winner not in (None, *lanes) or (contest.scored and contest.scored[0] not in lanes):
        yield "a contest is won by a side that is not in it"
    if contest.ended_at is None and state.running:
        yield "a contest runs inside a conflict"


def _side_roll_faults(state: FateState) -> Iterator[str]:
    contest, spread = state.own.running_contest, state.own.spread
    if spread and not (
        state.running and state.conflict.members.keys() >= {spread.character, *spread.targets}
    ):
        yield "an attack on several is outside its conflict"
    for roll in state.own.side_rolls.values():
        if contest and roll.part_of == contest.id:
            if roll.initiator not in contest.lanes:
                yield "someone rolls in a contest that they are not in"
        elif (roll.held or roll.fixed is not None) and not (spread and roll.part_of == spread.id):
            yield "a roll is part of something that is not under way"


def _roll_faults(state: FateState, roll: Roll) -> Iterator[str]:
    acting = roll.sides[0]
    if acting.roller != roll.initiator or acting.skill is None or roll.target == roll.initiator:
        yield "the roll's sides are not its initiator and an opposition"
    if roll.stage is Stage.DECLARED and roll.target is None and not roll.held:
        yield "the roll waits for a defender, and has none"
    if roll.stage is not Stage.DECLARED and acting.dice is None and roll.fixed != ACTING:
        yield "the roll is thrown, and has no dice"
    if state.running and not roll.part_of and not state.conflict.members.keys() >= set(roll.rollers):
        yield "a roller was never in the conflict"
