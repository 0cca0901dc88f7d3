"""Sheets, Stamina, and the Actions that need no Roll."""

from collections.abc import Iterator

from app.rules.pilgrims import actions, opening, sheets, stamina
from app.rules.pilgrims.state import PilgrimsState as State
from app.rules.pilgrims.state import Sheet
from app.rules.state import Visibility
from app.rules.values import Id
from app.views.line import Line, from_sheet, public, secret, tells
from app.views.words import listed, saying, signed


def item_name(state: State, character: Id, item: Id) -> str:
    return next(held.name for held in state.own.sheets[character].items if held.id == item)


def _changes(was: Sheet, now: Sheet) -> Iterator[str]:
    if (was.stamina, was.max_stamina) != (now.stamina, now.max_stamina):
        yield f"Stamina {was.stamina}/{was.max_stamina} → {now.stamina}/{now.max_stamina}"
    old = {thing.id: thing for things in (was.traits, was.items) for thing in things}
    for things in (now.traits, now.items):
        for thing in things:
            if thing != (previous := old.pop(thing.id, None)):
                yield f"{thing.name} {'changed' if previous else 'added'}"
    yield from (f"{thing.name} removed" for thing in old.values())
    if was.slots != now.slots:
        yield "consequence slots changed"


@tells(sheets.SheetWritten)
def _written(event: sheets.SheetWritten, before: State, after: State) -> Line:
    character, was = after.play.characters[event.character], before.own.sheets.get(event.character)
    if was is None:
        return from_sheet(
            character, f"{character.name} starts with {event.sheet.stamina} Stamina.", tone="silent"
        )
    if was.but(slots=event.sheet.slots) == event.sheet:
        slots = listed(event.sheet.slots) or "none"
        return from_sheet(character, f"{character.name}'s consequence slots: {slots}.", tone="aside")
    changes = listed(_changes(was, event.sheet), most=8) or "put in a new order"
    return from_sheet(character, f"{character.name}'s sheet: {changes}.", tone="aside")


@tells(sheets.ScarGiven)
def _scar(event: sheets.ScarGiven, before: State, after: State) -> Line:
    character, scar = after.play.characters[event.character], event.scar
    text = f"{character.name} gets a Scar: {scar.name}"
    # In a conflict it counts as a consequence, and everyone must know it to refer to it.
    counts = after.running is not None and after.conflict.wounds != before.conflict.wounds
    return from_sheet(character, f"{text} {signed(scar.grade)}.", f"{text}." if counts else None)


@tells(stamina.StaminaSpent)
def _spent(event: stamina.StaminaSpent, before: State, after: State) -> Line:
    payers: dict[int, list[str]] = {}
    for who, cost in event.costs.items():
        payers.setdefault(cost, []).append(after.name(who))
    costs = (
        f"{listed(names)} {'each spend' if names[1:] else 'spends'} {cost} Stamina."
        for cost, names in payers.items()
    )
    return public(" ".join(costs), "aside")


@tells(stamina.StaminaSet)
def _set(event: stamina.StaminaSet, before: State, after: State) -> Line:
    character, was = after.play.characters[event.character], before.own.sheets[event.character]
    text = saying(
        f"The GM takes {character.name}'s Stamina from {was.stamina} to {event.stamina}", event.reason
    )
    return from_sheet(character, text, tone="aside")


@tells(stamina.Rested)
def _rested(event: stamina.Rested, before: State, after: State) -> Line:
    def told(names: list[str]) -> str:
        return f"A rest: Stamina is back at its Maximum for {listed(names) or 'nobody'}."

    resting = [after.play.characters[who] for who in event.characters]
    seen = [one.name for one in resting if one.visibility is not Visibility.HIDDEN]
    return Line(told([one.name for one in resting]), told(seen) if seen else None)


@tells(opening.PledgesLapsed)
def _lapsed(event: opening.PledgesLapsed, before: State, after: State) -> Line:
    return secret("Help that was pledged ends with the conflict.", "silent")


@tells(opening.ScarringReopened)
def _reopened(event: opening.ScarringReopened, before: State, after: State) -> Line:
    return secret("This conflict can leave new Scars.", "silent")


@tells(actions.Moved)
def _moved(event: actions.Moved, before: State, after: State) -> Line:
    return public(saying(f"{after.name(event.character)} moves {event.feet} feet", event.text))


@tells(actions.Unpacked)
def _unpacked(event: actions.Unpacked, before: State, after: State) -> Line:
    character, item = after.play.characters[event.character], item_name(after, event.character, event.item)
    return from_sheet(character, f"{character.name} unpacks {item}.", f"{character.name} unpacks something.")


@tells(actions.Reloaded)
def _reloaded(event: actions.Reloaded, before: State, after: State) -> Line:
    character, item = after.play.characters[event.character], item_name(after, event.character, event.item)
    return from_sheet(character, f"{character.name} loads {item}.", f"{character.name} loads a weapon.")


@tells(actions.ItemUsed)
def _used(event: actions.ItemUsed, before: State, after: State) -> Line:
    character, item = after.play.characters[event.character], item_name(after, event.character, event.item)
    told, veiled = (saying(f"{character.name} uses {what}", event.text) for what in (item, "an item"))
    return from_sheet(character, told, veiled)


@tells(actions.HelpPledged)
def _pledged(event: actions.HelpPledged, before: State, after: State) -> Line:
    pledge = event.pledge
    helper = after.play.characters[pledge.helper]
    text = f"{helper.name} will help {after.name(pledge.helps)}'s next Roll"
    return from_sheet(helper, f"{text} with {pledge.trait.name} {signed(pledge.trait.grade)}.", f"{text}.")
