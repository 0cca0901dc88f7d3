"""Conflicts, Rounds, Turns, effects and encounters."""

from app.rules.core import conflict, effects, encounters, ending, leaving, setup, turns
from app.rules.state import Exit, State
from app.views.line import Line, public, secret, tells
from app.views.rulesets import views_of
from app.views.words import counted, listed, saying, signed

_LEAVES = {
    Exit.HARMED: "is Taken Out",
    Exit.CONCEDED: "is Taken Out, on the agreed terms",
    Exit.REMOVED: "leaves the conflict",
}
_ENDS = {
    "nobody_can_oppose": "Nobody can oppose any longer.",
    "nobody_will_oppose": "Nobody will oppose any longer.",
    "called": "The GM ends the conflict.",
}


@tells(setup.ConflictPrepared)
def _prepared(event: setup.ConflictPrepared, before: State, after: State) -> Line:
    return secret(saying("A conflict is prepared", event.setup.objective), "aside")


@tells(setup.PreparationDropped)
def _dropped(event: setup.PreparationDropped, before: State, after: State) -> Line:
    objective = before.play.prepared[event.setup].objective
    return secret(saying("No longer waiting to be played", objective), "silent")


@tells(setup.ConflictStarted)
def _started(event: setup.ConflictStarted, before: State, after: State) -> Line:
    sides = [f"{party.name} ({listed(map(after.name, party.characters))})" for party in event.parties]
    opposed = " against ".join([*sides, *filter(None, [event.situation])])
    return public(f"A conflict begins: “{event.objective}”. {opposed}.", "heading")


@tells(conflict.Entered)
def _entered(event: conflict.Entered, before: State, after: State) -> Line:
    name = views_of(after).round_name
    when = f"goes last this {name}" if event.this_round else f"acts from the next {name}"
    return public(f"{after.name(event.character)} enters for {event.party}, and {when}.")


@tells(leaving.Left)
def _left(event: leaving.Left, before: State, after: State) -> Line:
    unbargained = event.how is Exit.CONCEDED and views_of(after).without_bargaining(after)
    leaves = "leaves the conflict, having conceded" if unbargained else _LEAVES[event.how]
    return public(f"{after.name(event.character)} {leaves}.", "result")


@tells(ending.ConflictEnded)
def _ended(event: ending.ConflictEnded, before: State, after: State) -> Line:
    result = f"Victory goes to {event.winner}." if event.winner else "Nobody wins."
    return public(f"{_ENDS[event.why]} {result}", "heading")


@tells(turns.RoundBegan)
def _round(event: turns.RoundBegan, before: State, after: State) -> Line:
    return views_of(after).round_begins(event.round, ", ".join(map(after.name, event.order)))


@tells(turns.TurnBegan)
def _turn(event: turns.TurnBegan, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)}'s Turn.", "turn")


@tells(turns.TurnEnded)
def _turn_ended(event: turns.TurnEnded, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)}'s Turn ends.", "silent")


@tells(turns.TurnOwed)
def _owed(event: turns.TurnOwed, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} gives up their next Turn for helping.", "aside")


@tells(turns.TurnSkipped)
def _skipped(event: turns.TurnSkipped, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)}'s Turn was spent on helping.")


@tells(turns.Passed)
def _passed(event: turns.Passed, before: State, after: State) -> Line:
    return public(f"{after.name(event.character)} passes.")


@tells(turns.Interacted)
def _interacted(event: turns.Interacted, before: State, after: State) -> Line:
    return public(saying(f"{after.name(event.character)} acts", event.text))


@tells(effects.EffectAdded)
def _effect(event: effects.EffectAdded, before: State, after: State) -> Line:
    effect = event.effect
    worth = f" ({signed(effect.modifier)})" if effect.modifier else ""
    place = after.name(effect.character) if effect.character else "the scene"
    span = counted(effect.rounds, views_of(after).round_name)
    return public(f"{effect.name}{worth} is on {place} for {span}.")


@tells(effects.EffectsAged)
def _aged(event: effects.EffectsAged, before: State, after: State) -> Line:
    return public(f"Effects count down one {views_of(after).round_name}.", "silent")


@tells(effects.EffectEnded)
def _effect_ended(event: effects.EffectEnded, before: State, after: State) -> Line:
    effect = next(effect for effect in before.conflict.effects if effect.id == event.effect)
    return public(f"{effect.name} {'runs out' if event.ran_out else 'ends'}.", "result")


@tells(encounters.EncounterCheckSet)
def _check_set(event: encounters.EncounterCheckSet, before: State, after: State) -> Line:
    words = views_of(after)
    checks = f"{words.encounter_name.title()} checks"
    if check := event.check:
        return secret(
            f"{checks}: {check.chance} in {check.sides}, every {counted(check.every, words.round_name)}."
        )
    return secret(f"{checks} stop.")


@tells(encounters.EncounterChecked)
def _checked(event: encounters.EncounterChecked, before: State, after: State) -> Line:
    name = views_of(after).encounter_name
    found = f"{'an' if name[0] in 'aeiou' else 'a'} {name}!" if event.encounter else "none."
    return secret(f"{name.title()} check, {event.face} on a D{event.sides}: {found}", "result")
