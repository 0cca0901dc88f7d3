"""A Roll, from its Stakes to its harm."""

from app.rules.pilgrims import aftermath, allies, dice, roll, settling
from app.rules.pilgrims.state import Cast, Side, Source, open_roll
from app.rules.pilgrims.state import PilgrimsState as State
from app.views.line import Face, Line, from_sheet, public, secret, tells
from app.views.pilgrims.sentences.sheets import item_name
from app.views.words import figure, listed, saying, signed


@tells(roll.RollDeclared)
def _declared(event: roll.RollDeclared, before: State, after: State) -> Line:
    attempt, name = event.attempt, after.name(event.character)
    kind = "a violent " if attempt.violent else "a " if attempt.contested else "an "
    kind += "Contested Roll" if attempt.contested else "Uncontested Roll"
    target = f" at {after.name(attempt.target)}" if attempt.target else ""
    return public(saying(f"{name} prays" if attempt.prayer else f"{name} makes {kind}{target}", event.stakes))


@tells(roll.Opposed)
def _opposed(event: roll.Opposed, before: State, after: State) -> Line:
    return public(saying(f"{after.name(event.character)} opposes", event.stakes))


@tells(roll.RivalsNamed)
def _rivals(event: roll.RivalsNamed, before: State, after: State) -> Line:
    return public(f"It is against {listed(map(after.name, event.rivals), most=8)}.", "aside")


@tells(roll.RivalOpposed)
def _rival_opposed(event: roll.RivalOpposed, before: State, after: State) -> Line:
    return public(saying(f"{after.name(event.character)} opposes", event.stakes))


@tells(allies.AlliesAsked)
def _allies_asked(event: allies.AlliesAsked, before: State, after: State) -> Line:
    return public(f"The dice wait for {after.name(event.roller)}'s allies.", "silent")


@tells(allies.StayedOut)
def _stayed_out(event: allies.StayedOut, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} stays out.", "aside")


@tells(allies.AllyDone)
def _ally_done(event: allies.AllyDone, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} has no more to add.", "silent")


@tells(allies.WentOn)
def _went_on(event: allies.WentOn, before: State, after: State) -> Line:
    left = listed(map(after.name, allies.awaited_by(before, roll.side_of(before, event.roller))), most=8)
    return public(f"{after.name(event.roller)} goes on without waiting for {left}.", "aside")


@tells(roll.Declined)
def _declined(event: roll.Declined, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} declines to oppose.", "aside")


@tells(roll.Joined)
def _joined(event: roll.Joined, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} joins {after.name(event.roller)}.", "aside")


@tells(roll.SteppedOut)
def _stepped_out(event: roll.SteppedOut, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} is out of the Roll.", "aside")


@tells(roll.SideDropped)
def _side_dropped(event: roll.SideDropped, before: State, after: State) -> Line:
    party = roll.side_of(before, event.roller).party
    again = f", so the question goes back to {party}" if party else ""
    return public(f"{after.name(event.roller)} is out of the Roll{again}.")


@tells(roll.Justified)
def _justified(event: roll.Justified, before: State, after: State) -> Line:
    given = event.justification
    name, worth = after.name(given.character), signed(given.modifier)
    if given.source is Source.PUSH:
        return public(f"{name} pushes: {worth} for {given.stamina_cost} Stamina.", "aside")
    if given.source is Source.FATE_POINT:
        return public(f"{name} draws on {given.label}: {worth} for a fate point.", "aside")
    if given.helps:
        helper = "An earlier helper" if after.play.characters[given.character].hidden else name
        return public(f"{helper} helps {after.name(given.helps)} with {given.label} {worth}.", "aside")
    return public(f"{name} adds {given.label} {worth}.", "aside")


@tells(roll.Struck)
def _struck(event: roll.Struck, before: State, after: State) -> Line:
    struck = next(given for given in open_roll(before).justifications if given.id == event.justification)
    return public(f"{struck.label} {signed(struck.modifier)} is struck from the Roll.", "aside")


@tells(roll.Readied)
def _readied(event: roll.Readied, before: State, after: State) -> Line:
    return public(f"{after.name(event.roller)} is ready.", "silent")


@tells(roll.Unreadied)
def _unreadied(event: roll.Unreadied, before: State, after: State) -> Line:
    why = "The other side has changed, so " if event.outbid else ""
    return public(f"{why}{after.name(event.roller)} is no longer ready.", "aside")


@tells(roll.RollDropped)
def _dropped(event: roll.RollDropped, before: State, after: State) -> Line:
    return public("The Roll is cancelled." if event.cancelled else "The Roll lapses.")


@tells(settling.Unopposed)
def _unopposed(event: settling.Unopposed, before: State, after: State) -> Line:
    side = open_roll(before).sides[0]
    return public(
        saying(f"Nobody opposes, so {before.name(side.roller)} gets the Stakes", side.stakes), "result"
    )


@tells(dice.DiceFell)
def _fell(event: dice.DiceFell, before: State, after: State) -> Line:
    def working(side: Side, cast: Cast) -> str:
        terms = f"{cast.dice[0]} + {cast.dice[1]}{', real dice' if cast.real else ''}"
        rolls = f"{before.name(side.roller)} rolls {figure(cast.total)}"
        return f"{rolls} (dice {terms}, modifier {signed(side.modifier)})"

    result, sides = event.result, open_roll(before).sides
    sums = " and ".join(working(side, cast) for side, cast in zip(sides, result.casts, strict=True))
    winner = next((side for side in sides if side.roller == result.winner), None)
    if result.outcome:
        meaning = f"{result.outcome.title()}, with Effectiveness {result.effectiveness}."
    elif winner:
        whom = winner.party or before.name(winner.roller)
        meaning = saying(f"The Stakes go to {whom}, with Effectiveness {result.effectiveness}", winner.stakes)
    else:
        meaning = "A tie: no winner, and no harm."
    faces = tuple(tuple(Face(6, face) for face in cast.dice) for cast in result.casts)
    return public(f"{sums}. {meaning}", "result").but(dice=faces)


@tells(dice.Emptied)
def _emptied(event: dice.Emptied, before: State, after: State) -> Line:
    return public(
        f"{after.name(event.character)}'s {item_name(after, event.character, event.item)} is empty.", "aside"
    )


@tells(aftermath.Harmed)
def _harmed(event: aftermath.Harmed, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    absorbed = f" and absorbs {event.absorbed}" if event.absorbed else ""
    text = f"{character.name} takes {event.harm} harm{absorbed}"
    return from_sheet(character, f"{text}, leaving {event.stamina} Stamina.", f"{text}.")


@tells(aftermath.HarmCounted)
def _harm_counted(event: aftermath.HarmCounted, before: State, after: State) -> Line:
    return secret(f"A later offer can refer to the harm to {after.name(event.character)}.", "silent")


@tells(aftermath.Degraded)
def _degraded(event: aftermath.Degraded, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    text = f"{character.name}'s {item_name(after, event.character, event.item)} loses a Grade"
    return from_sheet(character, f"{text}, and is now {signed(event.grade)}.", f"{text}.")


@tells(aftermath.RollSettled)
def _settled(event: aftermath.RollSettled, before: State, after: State) -> Line:
    return public("The Roll is settled.", "silent")
