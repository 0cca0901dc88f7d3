"""A roll, from its action to its hit."""

from app.rules.fate import afterwards, harm, invoking, outcomes, roll, settling, side_rolls, teamwork
from app.rules.fate.state import ACTING, OPPOSING, Action, Attempt, Dice, Place, Side, open_roll
from app.rules.fate.state import FateState as State
from app.views.fate.ladder import rated, standing, verdict_in
from app.views.fate.scene import holder_name
from app.views.line import Face, Line, from_sheet, public, tells
from app.views.words import listed, saying, signed


def faces(*handfuls: Dice | None) -> tuple[tuple[Face, ...], ...]:
    return tuple(tuple(Face("F", face) for face in dice) for dice in handfuls if dice)


def _roller(state: State, place: Place) -> str:
    roller = open_roll(state).sides[place].roller
    return state.name(roller) if roller else "the difficulty"


def attempted(after: State, attempt: Attempt, sides: tuple[Side, Side]) -> str:
    acting, opposing = sides
    against = after.name(opposing.roller) if opposing.roller else f"a difficulty of {rated(opposing.rating)}"
    doing = {
        Action.OVERCOME: f"tries to overcome {against}",
        Action.ADVANTAGE: f"tries for an advantage, {attempt.aspect}, against {against}",
        Action.ATTACK: f"attacks {against}",
    }
    return saying(
        f"{after.name(attempt.character)} {doing[attempt.action]} with {acting.skill}", attempt.text
    )


@tells(roll.RollDeclared)
def _declared(event: roll.RollDeclared, before: State, after: State) -> Line:
    return public(attempted(after, event.attempt, event.sides))


@tells(side_rolls.RollOpened)
def _opened(event: side_rolls.RollOpened, before: State, after: State) -> Line:
    return public(f"A roll opens for {after.name(event.attempt.character)}.", "silent")


@tells(side_rolls.RollTakenUp)
def _taken_up(event: side_rolls.RollTakenUp, before: State, after: State) -> Line:
    return public(f"Play turns to {_roller(after, ACTING)}'s roll.", "silent")


def working(after: State, side: Side) -> str:
    if side.roller is None:
        return f"The difficulty is {'secret' if open_roll(after).secret else rated(side.total)}."
    if side.dice is None:
        added = "".join(f", {bonus.label} {signed(bonus.amount)}" for bonus in side.bonuses)
        return f"{after.name(side.roller)} does not defend, which counts as +0{added}."
    terms = [
        f"{'real ' if side.real else ''}dice {signed(sum(side.dice))}",
        f"{side.skill} {signed(side.rating)}",
        *(f"{bonus.label} {signed(bonus.amount)}" for bonus in side.bonuses),
    ]
    return f"{after.name(side.roller)} rolls {rated(side.total)}: {', '.join(terms)}."


@tells(roll.DiceFell)
def _fell(event: roll.DiceFell, before: State, after: State) -> Line:
    fixed = open_roll(after).fixed
    text = " ".join(working(after, side) for place, side in enumerate(event.sides) if place != fixed)
    return public(text, "result").but(dice=faces(*(side.dice for side in event.sides)))


@tells(roll.RollDropped)
def _dropped(event: roll.RollDropped, before: State, after: State) -> Line:
    whose = f"{_roller(before, ACTING)}'s" if before.own.in_hand else "The"
    return public(f"{whose} roll {'is cancelled' if event.cancelled else 'lapses'}.")


@tells(teamwork.Helped)
def _helped(event: teamwork.Helped, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} helps {_roller(after, event.place)}: +1.")


@tells(teamwork.HelpDropped)
def _help_dropped(event: teamwork.HelpDropped, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} is no longer helping.", "aside")


@tells(teamwork.HelpPledged)
def _pledged(event: teamwork.HelpPledged, before: State, after: State) -> Line:
    helper, helped = after.name(event.pledge.helper), after.name(event.pledge.helps)
    return public(f"{helper} will add +1 to {helped}'s next roll with {event.pledge.skill}.")


@tells(invoking.Invoked)
def _invoked(event: invoking.Invoked, before: State, after: State) -> Line:
    benefit = "+2"
    if event.dice:
        benefit = f"a reroll ({'real ' if event.real else ''}dice {signed(sum(event.dice))})"
    if open_roll(after).sides[event.place].roller != event.by:
        benefit += f" to {_roller(after, event.place)}"
    invoker, free = holder_name(after, event.by, "The GM"), ", free," if event.holder else ""
    text = f"{invoker} invokes {event.name}{free} for {benefit}."
    totals = standing(open_roll(after), event.place)
    return public(f"{text} Now {totals}.", "result").but(dice=faces(event.dice))


@tells(invoking.PointOwed)
def _owed(event: invoking.PointOwed, before: State, after: State) -> Line:
    when = "the conflict ends" if after.running else "the roll is settled"
    if after.own.running_contest:
        when = "the contest ends"
    return public(f"That point goes to {after.name(event.character)} when {when}.", "aside")


@tells(invoking.Readied)
def _readied(event: invoking.Readied, before: State, after: State) -> Line:
    does = {None: "lets it stand", "boost": "trades a shift for a boost", "cost": "will pay the cost"}
    return public(f"{_roller(after, event.place)} {does[event.choice]}.", "aside")


@tells(outcomes.RollDecided)
def _decided(event: outcomes.RollDecided, before: State, after: State) -> Line:
    settled = open_roll(after)
    result = verdict_in(after, settled)
    who = _roller(after, ACTING) + (f" at {_roller(after, OPPOSING)}" if settled.fixed == ACTING else "")
    return public(f"{who}, {standing(settled, ACTING)}. {result}.", "result")


@tells(harm.HitAbsorbed)
def _absorbed(event: harm.HitAbsorbed, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    text = f"{character.name} absorbs the {open_roll(before).hit}-shift hit"
    if not event.ticks:
        return public(f"{text}.")
    boxes = f"{'boxes' if event.ticks[1:] else 'box'} {listed(str(tick.box) for tick in event.ticks)}"
    return from_sheet(character, f"{text}, and ticks {event.ticks[0].track} {boxes}.", f"{text}.")


@tells(harm.Overwhelmed)
def _overwhelmed(event: harm.Overwhelmed, before: State, after: State) -> Line:
    hit, fails = open_roll(before).hit, "does not" if event.chosen else "cannot"
    text = f"{after.name(event.character)} {fails} absorb the {hit}-shift hit."
    if after.running and not after.conflict.has(event.character):
        return public(f"{text} They have left the conflict already.")
    return public(f"{text} {_roller(before, ACTING)} says how they are Taken Out.", "result")


@tells(settling.RollSettled)
def _settled(event: settling.RollSettled, before: State, after: State) -> Line:
    return public("The roll is settled.", "silent")


@tells(afterwards.CostTaken)
def _cost_taken(event: afterwards.CostTaken, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} succeeds after all, at a cost.", "result")


@tells(afterwards.TakingOutTold)
def _told(event: afterwards.TakingOutTold, before: State, after: State) -> Line:
    text = saying(f"{after.name(event.character)} takes {after.name(event.target)} out", event.text)
    return public(text, "result" if event.text else "silent")


@tells(afterwards.ChancesLapsed)
def _chances_lapsed(event: afterwards.ChancesLapsed, before: State, after: State) -> Line:
    return public("The rolls so far stand as they are.", "silent")
