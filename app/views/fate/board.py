"""The roll as everyone sees it, above the scene."""

from collections.abc import Iterable

from app.rules.fate import gear
from app.rules.fate.hand import has_a_cost
from app.rules.fate.state import (
    ACTING,
    OPPOSING,
    POOL,
    Dice,
    FateState,
    Own,
    Place,
    Roll,
    Side,
    Source,
    Stage,
)
from app.rules.values import Id, Value
from app.views.fate import chances, race, scene, spreads
from app.views.fate.gear_words import named
from app.views.fate.hand import Hand, hand_on
from app.views.fate.ladder import ACTIONS, rung, verdict_in
from app.views.part import Piece
from app.views.viewer import Audience, Viewer
from app.views.words import signed

_PAID = {Source.PAID_INVOKE: "fate point", Source.FREE_INVOKE: "free invoke", Source.STUNT: "stunt"}


class Term(Value):
    label: str
    note: str
    amount: str


class SideView(Value):
    title: str
    colour: int
    terms: tuple[Term, ...]
    dice: Dice | None
    real: bool
    total: int | None  # None until the dice fall
    rung: str
    ready: bool
    ahead: bool
    rating: str = ""  # its weapon or its armor, which is no part of its total


class RollBoard(Piece):
    template = "fate/_roll.html"

    action: str
    aspect: str | None
    text: str
    sides: tuple[SideView, ...]
    chances: tuple[tuple[str, str], ...]  # of success, against each likely defense
    verdict: str | None
    open_to_invokes: bool
    settled: bool  # the log has its sums, so it makes room for the next move
    cost: str = ""
    hand: Hand | None = None


class Table(Piece):
    template = "fate/_table.html"

    scene: scene.Scene
    roll: RollBoard | None
    side_rolls: tuple[RollBoard, ...] = ()
    race: "race.Race | None" = None
    spread: spreads.SpreadBoard | None = None


def table(audience: Audience[Own]) -> Table:
    state = audience.state
    roll = state.own.roll if state.own.open_rolls else _last(audience)
    if roll and (roll.held or (state.running and roll.conflict != state.running.id)):
        roll = None
    side_rolls = _known(audience, state.own.side_rolls.values())
    beside = tuple(_board(audience, one) for one in side_rolls if not one.held and one.fixed is None)
    contest, spread = (
        race.race(audience),
        spreads.board(audience, state.own.spread) if state.own.spread else None,
    )
    if contest and not state.own.roll:
        roll = None
    return Table(
        "fate-table", scene.scene(audience), _board(audience, roll) if roll else None, beside, contest, spread
    )


def keys(viewer: Viewer[Own]) -> dict[str, object]:
    """`roll` is the open roll. Of several, it is the one that this seat is likeliest to be asked about."""
    rolls, last = _known(viewer.audience, viewer.state.own.open_rolls.values()), _last(viewer.audience)
    asked = {wait.character for wait in viewer.audience.waits if wait.seat == viewer.seat.id}
    roll = min(rolls, key=lambda one: asked.isdisjoint(one.rollers), default=None)
    return {
        "roll": roll and roll_keys(viewer, roll),
        "rolls": [roll_keys(viewer, one) for one in rolls],
        "last_roll": last and roll_keys(viewer, last),
        "contest": race.keys(viewer.audience),
        "scene": scene.keys(viewer),
        "compels": scene.compels(viewer.audience),
    }


def _last(audience: Audience[Own]) -> Roll | None:
    """The latest thrown, unless someone in it has been hidden since."""
    roll = audience.state.own.last_roll
    return roll if roll and all(map(audience.knows, roll.rollers)) else None


def _known(audience: Audience[Own], rolls: Iterable[Roll]) -> list[Roll]:
    return [roll for roll in rolls if not roll.part_of or all(map(audience.knows, roll.rollers))]


def _board(audience: Audience[Own], roll: Roll) -> RollBoard:
    thrown, is_open = roll.thrown, roll.id in audience.state.own.open_rolls
    return RollBoard(
        roll.id,
        ACTIONS[roll.attempt.action],
        roll.attempt.aspect,
        roll.attempt.text,
        (_side(audience, roll, ACTING), _side(audience, roll, OPPOSING)),
        () if thrown else chances.against_defenses(audience.state, roll),
        verdict_in(audience.state, roll) if thrown else None,
        open_to_invokes=roll.stage is Stage.THROWN and is_open,
        settled=not is_open,
        cost=roll.cost if has_a_cost(roll) else "",
        hand=hand_on(audience, roll),
    )


def _side(audience: Audience[Own], roll: Roll, place: Place) -> SideView:
    state, side, thrown = audience.state, roll.sides[place], roll.stage is not Stage.DECLARED
    terms = [Term(side.skill, "", signed(side.rating))] if side.skill else []
    if (thrown or side.bonuses) and not side.skill:
        terms.append(Term(_unskilled(side, thrown), "", signed(side.rating) if thrown else ""))
    for bonus in side.bonuses:
        whose = (
            ""
            if bonus.by == side.roller or not _knows(audience, bonus.by)
            else scene.holder_name(state, bonus.by)
        )
        note = ", ".join(filter(None, [whose, _PAID.get(bonus.source)]))
        terms.append(
            Term(bonus.label, note, "reroll" if bonus.aspect and not bonus.amount else signed(bonus.amount))
        )
    parties = state.conflict.members if roll.conflict else {}
    return SideView(
        state.name(side.roller) if side.roller else "Difficulty",
        audience.colour(parties.get(side.roller or "")),
        tuple(terms),
        side.dice if thrown else None,
        side.real and thrown,
        side.total if thrown else None,
        rung(side.total) if thrown else "",
        side.ready and roll.stage is Stage.THROWN,
        ahead=thrown and (roll.shifts > 0 if place == ACTING else roll.shifts < 0),
        rating=_rating(state, roll, place),
    )


def _rating(state: FateState, roll: Roll, place: Place) -> str:
    title, rating = ("Weapon", "Armor")[place], gear.shown(state, roll)[place]
    return named(title, rating) if rating.amount else ""


def _unskilled(side: Side, thrown: bool) -> str:
    if side.roller is None:
        return rung(side.rating)
    return "No defense" if thrown else "Yet to defend"


def _knows(audience: Audience[Own], holder: Id) -> bool:
    return holder == POOL or audience.knows(holder)


def roll_keys(viewer: Viewer[Own], roll: Roll) -> dict[str, object]:
    opposition = roll.sides[OPPOSING]
    keys: dict[str, object] = {
        "id": roll.id,
        **vars(roll.attempt),
        "target": roll.target,
        "difficulty": None if roll.target else opposition.total,
        "stage": roll.stage,
        "changes": roll.changes,
        "part_of": roll.part_of,
    }
    weapon, armor = gear.shown(viewer.state, roll)
    keys |= {"weapon": weapon.amount, "armor": armor.amount if roll.thrown else None}
    if roll.stage is Stage.DECLARED:
        return keys | {"sides": [_side_keys(viewer, roll.sides[ACTING], thrown=False)]}
    return keys | {
        "sides": [_side_keys(viewer, side, thrown=True) for side in roll.sides if side.roller],
        "shifts": roll.shifts,
        "outcome": roll.outcome,
        "winner": roll.sides[ACTING if roll.shifts > 0 else OPPOSING].roller if roll.shifts else None,
        "effectiveness": abs(roll.shifts),
        "hit": roll.hit,
        "cost": roll.cost,
    }


def _side_keys(viewer: Viewer[Own], side: Side, thrown: bool) -> dict[str, object]:
    keys: dict[str, object] = {
        "roller": side.roller,
        "skill": side.skill,
        "modifier": side.modifier,
        "bonuses": [
            vars(one) | ({} if _knows(viewer.audience, one.by) else {"by": None}) for one in side.bonuses
        ],
        "ready": side.ready,
    }
    if thrown:
        return keys | {"dice": side.dice or (), "total": side.total, "real": side.real}
    return keys | {"dice": side.dice} if side.typed_by == viewer.seat.id else keys
