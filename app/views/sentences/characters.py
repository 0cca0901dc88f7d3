"""Characters, their consequences and their fate points."""

from app.rules.core import characters, consequences, ledger, portraits
from app.rules.state import State, Visibility
from app.views.line import Line, about, from_sheet, secret, tells
from app.views.transfers import account_name, is_secret
from app.views.words import counted


@tells(characters.CharacterCreated)
def _created(event: characters.CharacterCreated, before: State, after: State) -> Line:
    character = event.character
    player = f", played by {after.owner(character.id).name}" if character.seat else ""
    return about(character, f"{character.name} enters the story{player}.", "aside")


@tells(characters.CharacterRenamed)
def _renamed(event: characters.CharacterRenamed, before: State, after: State) -> Line:
    was = before.play.characters[event.character]
    return about(was, f"{was.name} is now called {event.name}.", "aside")


@tells(characters.CharacterAssigned)
def _assigned(event: characters.CharacterAssigned, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    if event.claimable:
        return about(character, f"{character.name} is waiting for a player.", "aside")
    return about(character, f"{after.owner(character.id).name} now plays {character.name}.", "aside")


@tells(characters.VisibilityChanged)
def _shown(event: characters.VisibilityChanged, before: State, after: State) -> Line:
    was = before.play.characters[event.character]
    if was.hidden:
        return about(after.play.characters[was.id], f"{was.name} is revealed.")
    if event.visibility is Visibility.HIDDEN:
        return about(was, f"{was.name} drops out of sight.", "aside")
    return about(was, f"{was.name}'s sheet is now {event.visibility}.", "aside")


@tells(characters.CharacterRetired)
def _retired(event: characters.CharacterRetired, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    return about(character, f"{character.name} {'retires' if event.retired else 'comes out of retirement'}.")


@tells(characters.CharacterNoted)
def _noted(event: characters.CharacterNoted, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    if event.gm_only:
        return secret(f"The GM's notes on {character.name} are changed.", "aside")
    return from_sheet(character, f"{character.name}'s notes are changed.", tone="aside")


@tells(portraits.PortraitSet)
def _portrayed(event: portraits.PortraitSet, before: State, after: State) -> Line:
    character = after.play.characters[event.character]
    return about(character, f"{character.name}'s portrait is changed.", "silent")


@tells(consequences.ConsequenceTaken)
def _taken(event: consequences.ConsequenceTaken, before: State, after: State) -> Line:
    character, taken = after.play.characters[event.character], event.consequence
    article = "an" if taken.severity[0] in "aeiou" else "a"
    return about(character, f"{character.name} takes {article} {taken.severity} consequence: {taken.name}.")


@tells(consequences.ConsequenceCleared)
def _cleared(event: consequences.ConsequenceCleared, before: State, after: State) -> Line:
    character = before.play.characters[event.character]
    cleared = next(held for held in character.consequences if held.id == event.consequence)
    return about(character, f"{character.name} is rid of {cleared.name}.")


@tells(ledger.Transferred)
def _transferred(event: ledger.Transferred, before: State, after: State) -> Line:
    source, target = account_name(after, event.source), account_name(after, event.target)
    moved = f"{counted(event.amount, 'fate point')} from {source} to {target}"
    table = None if is_secret(event, after) else f"{moved}: {event.reason}."
    routine = event.reason == ledger.NEW_CHARACTER
    return Line(f"{moved}: {event.gm_reason or event.reason}.", table, "silent" if routine else "point")
