"""An attack on several targets: the buttons that begin one, the split, and one card for all its defenses."""

from collections.abc import Iterator

from app.rules.fate import gear, side_rolls, spreads
from app.rules.fate.presets import in_force
from app.rules.fate.state import ACTING, OPPOSING, Dice, FateState, Own, Roll, Spread, Stage
from app.rules.values import Id, Value
from app.views.fate.hand import Hand, hand_on_several
from app.views.fate.ladder import meaning, rated
from app.views.part import Choice, Move, Piece
from app.views.viewer import WORDS, Audience, Viewer
from app.views.words import counted, listed, signed


class Target(Value):
    id: Id
    name: str
    zone: str
    shifts: int  # as the form starts


class SplitPrompt(Piece):
    template = "fate/_split.html"

    name: str
    total: int
    targets: tuple[Target, ...]
    split: Move


class Row(Value):
    id: Id  # of its roll
    name: str
    colour: int
    note: str
    dice: Dice | None
    total: int | None


class SpreadBoard(Piece):
    template = "fate/_spread.html"

    title: str
    text: str
    rows: tuple[Row, ...]
    hand: Hand | None


def choices(viewer: Viewer[Own], who: Id) -> Iterator[Choice]:
    state = viewer.state

    def attack(**zone: Id) -> Move:
        command = spreads.AttackSeveral.model_validate({"character": who, "skill": WORDS, **zone})
        return viewer.may(command, ["skill"])

    yield Choice("Split shifts", attack(), "roll, then share the total out")
    for zone in state.play.board.zones:
        if caught := spreads.caught_in(state, zone.id, who):
            yield Choice(f"Everyone in {zone.name}", attack(zone=zone.id), listed(map(state.name, caught), 4))


def split_prompt(viewer: Viewer[Own], roll: Roll) -> SplitPrompt:
    """It starts as an even split among those in the attacker's zone, or among all if nobody is."""
    state, who, total = viewer.state, roll.initiator, roll.sides[ACTING].total
    board, everyone = state.play.board, spreads.opponents(state, who)
    near = [one for one in everyone if board.positions.get(one) == board.positions.get(who)] or everyone
    each, over = divmod(total, len(near))
    shares = {one: each + (place < over) for place, one in enumerate(near)}

    def target(one: Id) -> Target:
        zone = board.zone(board.positions.get(one))
        return Target(one, state.name(one), zone.name if zone else "", shares.get(one, 0))

    targets = tuple(map(target, sorted(everyone, key=lambda one: one not in shares)))
    split = viewer.may(spreads.Split(character=who, shares=shares))
    return SplitPrompt(f"split-{roll.id}-{roll.changes}", state.name(who), total, targets, split)


def board(audience: Audience[Own], spread: Spread) -> SpreadBoard:
    state = audience.state
    rolls = side_rolls.parts_of(state, spread.id)
    whom = f"everyone in {spread.zone}" if spread.zone else "several targets"
    rows = tuple(_row(audience, roll) for roll in rolls if all(map(audience.knows, roll.rollers)))
    text = rolls[0].attempt.text if rolls else ""
    title, hand = (
        f"{state.name(spread.character)} attacks {whom}",
        hand_on_several(audience, spread.id, rolls),
    )
    return SpreadBoard(f"spread-{spread.id}", title, text, rows, hand)


def aimed(state: FateState, roll: Roll) -> str:
    """What the attacker's roll comes to, before anyone defends."""
    total = roll.sides[ACTING].total
    if state.own.spread and state.own.spread.zone:
        return f"each defends against {rated(total)}"
    return f"{counted(total, 'shift')} to split" if total > 0 else "nothing to split"


def _row(audience: Audience[Own], roll: Roll) -> Row:
    state, side = audience.state, roll.sides[ACTING if roll.held else OPPOSING]
    who, share = roll.target or roll.initiator, signed(roll.sides[ACTING].total)
    if roll.held:
        note = f"{side.skill} {signed(side.modifier)}: {aimed(state, roll)}"
    elif roll.stage is Stage.DECLARED:
        weapon, _ = gear.shown(state, roll)
        note = f"to defend against {share}" + (f", Weapon:{weapon.amount}" if weapon.amount else "")
    else:
        note = f"against {share}: {meaning(roll, in_force(state))}"
    colour = audience.colour(state.conflict.members.get(who))
    return Row(roll.id, state.name(who), colour, note, side.dice, side.total if roll.thrown else None)
