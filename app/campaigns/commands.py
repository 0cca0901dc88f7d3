"""Running a command: decide, commit, and only then tell."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from sqlalchemy import Connection

from app.campaigns.deriving import derive
from app.campaigns.live import Live
from app.campaigns.tokens import DICE
from app.rules.command import Command
from app.rules.engine import Together, decide
from app.rules.log import Passage, enter, entry_for
from app.rules.refusal import Invalid, Refusal
from app.rules.seats import SeatRemoved
from app.rules.state import Seat
from app.rules.values import Id, Value
from app.store import access, derived, history, log
from app.store.errors import Clash


class Reply(Value):
    seq: int
    id: Id | None


@dataclass
class Order:
    """A command, and what goes with it."""

    command: Command
    actor: Callable[[], Seat]  # asked again after each catch-up, since a seat can end or change its role
    key: str | None = None
    tokens: Mapping[Id, str] = field(default_factory=dict)  # the hashes of new tokens, by seat
    also: Callable[[Connection], object] | None = None  # more to write in the same transaction
    compose: Callable[[], Command] | None = None  # for a command that is worked out from the state


async def run(live: Live, order: Order) -> Reply:
    """Decide on the cached state. If that was stale, the commit clashes or the refusal is checked."""
    async with live.lock:
        while True:
            try:
                return await _attempt(live, order)
            except (Refusal, Clash):
                was_stale = await live.catch_up()
                order.actor()  # refuses a seat that has ended meanwhile
                if reply := await _first_reply(live, order):
                    return reply
                if not was_stale:
                    raise


def store(
    connection: Connection, campaign: str, passage: Passage, rows: derived.Derived, receipt: log.Receipt
) -> None:
    log.appending(campaign, passage.entry, receipt)(connection)
    derived.write(connection, campaign, passage.entry, rows)


async def _attempt(live: Live, order: Order) -> Reply:
    state, actor = live.state, order.actor()
    if order.compose:
        order.command = order.compose()
    slow = isinstance(order.command, Together)  # it may be thousands of commands, and other tables play on
    deciding = (state, actor, order.command, DICE)
    decision = await asyncio.to_thread(decide, *deciding) if slow else decide(*deciding)
    entry = entry_for(state, actor.id, order.command, decision.events, time.time())
    undone = await live.database.read(_passage_at, live, entry.undoes) if entry.undoes else None
    entering = (state, entry, undone.before.play if undone else None)
    passage = await asyncio.to_thread(enter, *entering) if slow else enter(*entering)
    rows = await asyncio.to_thread(derive, passage) if slow else derive(passage)
    receipt = log.Receipt(order.key, order.key and _digest(order.command), decision.made)
    tokens = {
        **order.tokens,
        **{event.seat: None for event in entry.events if isinstance(event, SeatRemoved)},
    }

    def write(connection: Connection) -> None:
        store(connection, live.id, passage, rows, receipt)
        for seat, token_hash in tokens.items():
            access.set_token(connection, live.id, seat, token_hash)
        if order.also:
            order.also(connection)

    if tokens or order.also or slow or not derived.only_adds(entry, rows):
        await live.database.write(live.id, write)
    else:
        await live.database.write(live.id, derived.add(log.appending(live.id, entry, receipt), live.id, rows))
    if tokens:
        live.holders = {old: seat for old, seat in live.holders.items() if seat not in tokens}
        live.holders |= {new: seat for seat, new in tokens.items() if new}
    live.advance(passage, rows.lines, undone.entry if undone else None)
    live.herald.tell(live, passage, rows.lines)
    return Reply(entry.last_seq, decision.made)


def _passage_at(connection: Connection, live: Live, seq: int) -> Passage:
    state = history.state_at(connection, live.id, live.state.table.ruleset, seq - 1)
    return enter(state, log.entry_at(connection, live.id, seq))


async def _first_reply(live: Live, order: Order) -> Reply | None:
    if order.key is None:
        return None
    found = await live.database.read(log.answered, live.id, order.actor().id, order.key)
    if found is None:
        return None
    seq, receipt = found
    if receipt.digest not in (None, _digest(order.command)):  # blanking a text forgets them
        raise Invalid("This Idempotency-Key was already used for another command.", "key_reused")
    return Reply(seq, receipt.made)


def _digest(command: Command) -> str:
    fields = command.model_dump_json(exclude_defaults=True, serialize_as_any=True)
    return hashlib.sha256(f"{command.type}{fields}".encode()).hexdigest()[:32]
