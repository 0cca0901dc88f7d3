"""Running a command: decide, commit, and only then tell."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import ParamSpec, TypeVar

from sqlalchemy import Connection

from app.campaigns.cached_campaign import CachedCampaign
from app.campaigns.deriving import derive
from app.campaigns.tokens import DICE
from app.rules.core.seats import SeatRemoved
from app.rules.engine.command import Command
from app.rules.engine.deciding import Batch, decide
from app.rules.engine.log import Transition, enter, entry_for
from app.rules.refusal import AgainstRules, Invalid, Refusal
from app.rules.state import Seat
from app.rules.values import Id, Value
from app.store import access, derived, history, log
from app.store.errors import Clash
from app.store.writer import Write
from app.views.questions import question

P = ParamSpec("P")
T = TypeVar("T")

Given = Command | Callable[[], Command]  # a function, if it is worked out from the state when its turn comes


class Reply(Value):
    seq: int
    id: Id | None


@dataclass
class CommandRequest:
    """A command, and what goes with it."""

    command: Given
    actor: Callable[[], Seat]  # asked again after each catch-up, since a seat can end or change its role
    key: str | None = None
    tokens: Mapping[Id, str] = field(default_factory=dict)  # the hashes of new tokens, by seat
    also: Write | None = None  # more to write in the same transaction
    asks_first: bool = False


async def run(live: CachedCampaign, order: CommandRequest) -> Reply:
    """Decide on the cached state. If that was stale, the commit clashes or the refusal is checked."""
    async with live.lock:
        while True:
            try:
                return await _attempt(live, order)
            except (Refusal, Clash):
                was_stale = await live.catch_up()
                actor = order.actor()  # refuses a seat that has ended meanwhile
                if order.key and (reply := await _first_reply(live, actor, order.key, order.command)):
                    return reply
                if not was_stale:
                    raise


def store(
    connection: Connection, campaign: str, passage: Transition, rows: derived.Derived, receipt: log.Receipt
) -> None:
    log.appending(campaign, passage.entry, receipt)(connection)
    derived.write(connection, campaign, passage.entry, rows)


async def _attempt(live: CachedCampaign, order: CommandRequest) -> Reply:
    state, actor = live.state, order.actor()
    command = order.command if isinstance(order.command, Command) else order.command()
    # `Batch` may be thousands of commands, and other tables play on meanwhile.
    work = asyncio.to_thread if isinstance(command, Batch) else _at_once
    decision = await work(decide, state, actor, command, DICE)
    entry = entry_for(state, actor.id, command, decision.events, time.time())
    undone = await live.database.read(_passage_at, live, entry.undoes) if entry.undoes else None
    passage = enter(state, entry, undone.before.play if undone else None, decision.states)
    if order.asks_first and (asked := question(actor, state, passage.after)):
        raise AgainstRules("ask_first", asked)
    rows = await work(derive, passage)
    receipt = log.Receipt(order.key, order.key and _digest(order.command), decision.made)
    ended = {event.seat: None for event in entry.events if isinstance(event, SeatRemoved)}
    tokens = {**order.tokens, **ended}

    def write(connection: Connection) -> None:
        store(connection, live.id, passage, rows, receipt)
        for seat, token_hash in tokens.items():
            access.set_token(connection, live.id, seat, token_hash)
        if order.also:
            order.also(connection)

    if tokens or order.also or isinstance(command, Batch) or not derived.only_adds(entry, rows):
        await live.database.write(live.id, write)
    else:  # the usual case, which the writer merges with other tables' rows
        await live.database.write(live.id, derived.add(log.appending(live.id, entry, receipt), live.id, rows))
    live.hand_over(tokens)
    live.advance(passage, rows.lines, undone.entry if undone else None)
    live.notifier.tell(live, passage, rows.lines)
    return Reply(entry.last_seq, decision.made)


async def _at_once(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return function(*args, **kwargs)


def _passage_at(connection: Connection, live: CachedCampaign, seq: int) -> Transition:
    state = history.state_at(connection, live.id, live.state.table.ruleset, seq - 1)
    return enter(state, log.entry_at(connection, live.id, seq))


async def _first_reply(live: CachedCampaign, actor: Seat, key: str, command: Given) -> Reply | None:
    found = await live.database.read(log.answered, live.id, actor.id, key)
    if found is None:
        return None
    seq, receipt = found
    if receipt.digest not in (None, _digest(command)):  # blanking a text forgets them
        raise Invalid("This Idempotency-Key was already used for another command.", "key_reused")
    return Reply(seq, receipt.made)


def _digest(command: Given) -> str | None:
    if not isinstance(command, Command):
        return None  # a retry is worked out from what the first try did, so it never reads the same
    fields = command.model_dump_json(exclude_defaults=True, serialize_as_any=True)
    return hashlib.sha256(f"{command.type}{fields}".encode()).hexdigest()[:32]
