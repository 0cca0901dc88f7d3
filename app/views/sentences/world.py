"""The world and countdowns."""

from app.rules.core import countdowns, world
from app.rules.core.scenery import Countdown, EntryKind, WorldEntry
from app.rules.state import State
from app.views.line import Line, Tone, public, secret, tells
from app.views.rulesets import views_of
from app.views.words import saying


def _of(entry: WorldEntry, text: str, tone: Tone = "plain") -> Line:
    return secret(text, tone) if entry.hidden else public(text, tone)


@tells(world.EntryWritten)
def _written(event: world.EntryWritten, before: State, after: State) -> Line:
    entry, was = event.entry, before.play.world.get(event.entry.id)
    if was is None:
        shown_next = entry.kind is EntryKind.HANDOUT and not entry.hidden
        new = f"A new {'hidden ' * entry.hidden}{entry.kind}, {entry.name}"
        return public(f"{new}.", "silent") if shown_next else _of(entry, saying(new, entry.text))
    change = f"{was.name} is now {entry.name}" if was.name != entry.name else f"{entry.name} changes"
    return _of(entry, saying(change, entry.text if entry.text != was.text else None), "aside")


@tells(world.EntryRevealed)
def _revealed(event: world.EntryRevealed, before: State, after: State) -> Line:
    entry = after.play.world[event.entry]
    shows = "hands over" if entry.kind is EntryKind.HANDOUT else f"reveals the {entry.kind}"
    return public(saying(f"The GM {shows} {entry.name}", entry.text), "result")


@tells(world.EntryHidden)
def _hidden(event: world.EntryHidden, before: State, after: State) -> Line:
    return secret(f"{after.play.world[event.entry].name} is hidden again.", "aside")


@tells(world.EntryRemoved)
def _removed(event: world.EntryRemoved, before: State, after: State) -> Line:
    entry = before.play.world[event.entry]
    return _of(entry, f"{entry.name} is no longer part of the world.", "aside")


@tells(world.HandoutPutAway)
def _put_away(event: world.HandoutPutAway, before: State, after: State) -> Line:
    return public("The handout is put away.", "silent")


@tells(countdowns.CountdownWritten)
def _countdown_written(event: countdowns.CountdownWritten, before: State, after: State) -> Line:
    now, was = event.countdown, before.play.countdowns.get(event.countdown.id)
    told = f"{'The countdown changes' if was else 'A countdown begins'}: {_in_short(now, after)}"
    whole = saying(f"{told}. When it runs out", now.outcome) if now.outcome.strip() else f"{told}."
    if not now.secret:
        return Line(whole, whole, "aside" if was else "plain")
    unseen = was is not None and was.secret and _in_short(was, after) == _in_short(now, after)
    return Line(whole, None if unseen else f"{told}.", "aside" if was else "plain")


def _in_short(countdown: Countdown, state: State) -> str:
    pace = f", marked as each {views_of(state).round_name} ends" if countdown.each_round else ""
    return f"{countdown.name}, {countdown.boxes} {'box' if countdown.boxes == 1 else 'boxes'}{pace}"


@tells(countdowns.CountdownMarked)
def _marked(event: countdowns.CountdownMarked, before: State, after: State) -> Line:
    now = after.play.countdowns[event.countdown]
    if now.is_full:
        return public(saying(f"Time runs out for {now.name}", now.outcome), "result")
    return public(f"{now.name}: {now.marked} of {now.boxes} marked.")


@tells(countdowns.CountdownRemoved)
def _countdown_removed(event: countdowns.CountdownRemoved, before: State, after: State) -> Line:
    was = before.play.countdowns[event.countdown]
    return public(f"The countdown {was.name} is over.", "silent" if was.is_full else "aside")
