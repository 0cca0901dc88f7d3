"""What a page asks before a move that shows a secret, gives power or cannot be undone.

The question is read off what the move would change, so it is asked whichever button or form gave the move.
"""

from collections.abc import Iterator

from app.rules.engine.waiting import waiting
from app.rules.state import Character, Role, Seat, State, Visibility
from app.views.rulesets import views_of
from app.views.words import listed


def question(actor: Seat, before: State, after: State) -> str | None:
    effects = [*_seats(actor, before, after), *_shown(actor, before, after), *_difficulties(before, after)]
    return " ".join([*effects, "Go ahead?"]) if effects else None


def _seats(actor: Seat, before: State, after: State) -> Iterator[str]:
    for was in before.table.seats.values():
        now = after.table.seats.get(was.id)
        if now is None:
            yield f"{was.name} loses their seat and its link. Their characters stay, and the GM runs them."
        elif now.role is was.role:
            continue
        elif now.is_gm:
            yield f"{now.name} becomes a GM, and sees every secret."
        elif now.id == actor.id:
            yield f"You become a {now.role}, and only a GM can change that back."
        elif now.role is Role.SPECTATOR:
            yield f"{now.name} becomes a spectator, with no moves and no ballot."


def _shown(actor: Seat, before: State, after: State) -> Iterator[str]:
    deed = after.play.last_deed
    if deed and deed.seq > before.seq and deed.type == "scene.begin":
        return  # its button says whom it reveals, and the rest is what it is pressed for
    yield from _secrets(actor, before, after)
    if actor.is_gm and (names := [*_scenery(before, after), *views_of(after).revealed(before, after)]):
        yield f"This shows {listed(names, most=5)} to everyone."


def _scenery(before: State, after: State) -> Iterator[str]:
    was, now = before.play, after.play
    if was.world is not now.world:
        revealed = (now.world.get(entry.id) for entry in was.world.values() if entry.hidden)
        yield from (entry.name for entry in revealed if entry and not entry.hidden)
    if was.templates is not now.templates:
        offered = (now.templates.get(one.id) for one in was.templates.values() if not one.offered)
        yield from (f"the template {one.name}" for one in offered if one and one.offered)
    # A countdown that runs out as a Round ends was set to do so.
    if (was.conflict and was.conflict.round) == (now.conflict and now.conflict.round):
        told = (now.countdowns.get(one.id) for one in was.countdowns.values() if one.secret)
        yield from (f"the outcome of {one.name}" for one in told if one and one.outcome and not one.secret)


def _secrets(actor: Seat, before: State, after: State) -> Iterator[str]:
    if before.play.characters is after.play.characters or not actor.is_gm:
        return
    changed = [
        (was, now)
        for now in after.play.characters.values()
        if (was := before.play.characters.get(now.id))
        and was is not now
        and was != now
        and was.visibility is not Visibility.OPEN
    ]
    if opened := [now.name for _, now in changed if now.visibility is Visibility.OPEN]:
        yield f"Everyone will see the whole sheet of {listed(opened, most=5)}."
    if named := [now.name for was, now in changed if was.hidden and now.visibility is Visibility.VEILED]:
        yield f"This reveals {listed(named, most=5)} to everyone."
    for was, now in changed:
        if now.visibility is not Visibility.OPEN and (reader := _new_reader(was, now, after)):
            yield f"{reader} will see the whole sheet of {now.name}."


def _new_reader(was: Character, now: Character, state: State) -> str | None:
    if now.claimable and not was.claimable and not now.hidden:
        return "Whoever claims it"
    seat = state.table.seats.get(now.seat or "")
    return seat.name if seat and not seat.is_gm and now.seat != was.seat else None


def _difficulties(before: State, after: State) -> Iterator[str]:
    """One that comes out as its rolls are settled is no longer a secret."""
    kept = {task.id for call in before.play.calls.values() for task in call.tasks if task.secret}
    for call in after.play.calls.values() if kept else ():
        shown = [task.id for task in call.tasks if task.id in kept and not task.secret]
        rollers = {answer.character for task in shown for answer in call.open_in(task)}
        if any(wait.character in rollers and wait.owes in ("call", "ready") for wait in waiting(after)):
            yield "Everyone will see the secret difficulty."
