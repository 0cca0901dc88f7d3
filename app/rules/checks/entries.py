"""Checks on each entry of an imported log: could `decide` have produced it?"""

import re
from collections.abc import Iterator, Sequence

from app.rules import limits
from app.rules.checks import calls, scenery
from app.rules.core.campaign import CampaignFounded, SessionStarted
from app.rules.core.characters import CharacterCreated
from app.rules.core.consequences import ConsequenceTaken
from app.rules.core.deadline_events import EXPIRE, REMIND, LeftToGm, Reminded
from app.rules.core.effects import EffectAdded
from app.rules.core.ledger import Transferred
from app.rules.core.library import TemplateWritten, is_sound
from app.rules.core.seats import SeatJoined
from app.rules.core.setup import ConflictStarted
from app.rules.core.turns import RoundBegan
from app.rules.core.undo import Undone
from app.rules.engine.automatic import MovedAutomatically
from app.rules.engine.event import Event
from app.rules.engine.fields import Kind, leaves
from app.rules.engine.log import NOBODY, Entry, evolve
from app.rules.rulesets import fields_of, owner_of, ruleset_of
from app.rules.state import BANK, Consequence, Effect, State

_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")  # ids go into addresses
_MOST_POINTS = 50 * limits.NUMBER


def objections(state: State, entry: Entry) -> Iterator[str]:
    if entry.seq != state.seq + 1:
        yield f"it should have the `seq` {state.seq + 1}"
    if any(isinstance(event, Undone) for event in entry.events):
        deed = state.play.last_deed
        if deed is None or entry.events != (Undone(deed.seq),):
            yield "it undoes something other than the latest command"
    if isinstance(entry.events[-1], MovedAutomatically):
        yield "it marks a move as automatic, and no move follows"
    was_seated = entry.seat in state.table.seats
    for event in entry.events:
        yield from _before(state, event)
        state = evolve(state, event)
        yield from _after(state, event)
    command = ruleset_of(state).commands.get(entry.type)
    if (command and command.anonymous) or entry.type in (REMIND, EXPIRE):
        if entry.seat != NOBODY:
            yield "it names who gave it, which is never recorded"
    elif not (was_seated or entry.seat in state.table.seats):
        yield "it was given by a seat that does not exist"
    if entry.character and entry.character not in state.play.characters:
        yield "it is about a character who does not exist"


def _before(state: State, event: Event) -> Iterator[str]:
    if owner_of(event) not in (None, ruleset_of(state)):
        yield "it belongs to another ruleset"
    if isinstance(event, CampaignFounded) != (state.seq == 0):
        yield "a campaign is founded once, at its start"
    match event:
        case CampaignFounded() if event.ruleset != state.table.ruleset:
            yield "the campaign was founded on another ruleset"
        case SeatJoined() if event.seat.id in state.table.seats:
            yield "a seat joins twice"
        case CharacterCreated() if _is_known(state, event.character.id):
            yield "a new character's id is taken"
        case ConsequenceTaken() if not _fits(
            event.consequence, state.play.characters[event.character].consequences, limits.CONSEQUENCES
        ):
            yield "a consequence is taken twice, or is one too many"
        case TemplateWritten() if not is_sound(ruleset_of(state).commands, event.template):
            yield "a template is not a sheet of this ruleset"
        case EffectAdded() if not _fits(event.effect, state.conflict.effects, limits.EFFECTS):
            yield "an effect is added twice, or is one too many"
        case Reminded() | LeftToGm() if event.seat not in state.table.seats:
            yield "it waits on a seat that does not exist"
        case SessionStarted() if event.number != state.play.session + 1:
            yield "a game session is out of order"
        case ConflictStarted() if state.running:
            yield "a conflict starts inside another"
        case RoundBegan() if event.round > state.conflict.round + 1:
            yield "a Round is out of order"


def _after(state: State, event: Event) -> Iterator[str]:
    play, fields = state.play, fields_of(event)
    for leaf in leaves(event):
        if leaf.kind is Kind.ID and not _ID.fullmatch(leaf.text):
            yield "an id holds more than letters, digits, - and _"
        if fields.names_a_character(leaf) and not _is_known(state, leaf.text):
            yield "it names a character who does not exist"
    if isinstance(event, Transferred) and any(
        abs(play.points.get(account, 0)) > _MOST_POINTS for account in (event.source, event.target)
    ):
        yield "someone's fate points are out of range"
    # Each event of a command keeps its own state, so the limits apply after every event.
    piles = (
        (state.table.seats, limits.SEATS, "seats"),
        (play.characters, limits.CHARACTERS, "characters"),
        (play.prepared, limits.PREPARED, "prepared conflicts"),
        (play.templates, limits.TEMPLATES, "templates"),
        (state.open_rolls, limits.IN_CONFLICT + 1, "open rolls"),
    )
    yield from (f"there are more than {most:,} {what}" for pile, most, what in piles if len(pile) > most)
    yield from scenery.piles(play)
    yield from calls.piles(play)


def _fits(new: Consequence | Effect, others: Sequence[Consequence | Effect], most: int) -> bool:
    return len(others) < most and all(other.id != new.id for other in others)


def _is_known(state: State, name: str) -> bool:
    return name in state.play.characters or name == BANK or name in ruleset_of(state).accounts
