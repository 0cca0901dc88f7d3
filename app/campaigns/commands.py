"""Running a command: decide it, commit it, and only then update the pages."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import ParamSpec, TypeVar

from sqlalchemy import Connection

from app.campaigns.cached_campaign import CachedCampaign
from app.campaigns.deriving import derive
from app.campaigns.picture_access import using
from app.campaigns.tokens import DICE
from app.rules import limits
from app.rules.core.seats import SeatRemoved
from app.rules.engine.command import Command
from app.rules.engine.deciding import Batch, decide
from app.rules.engine.log import Transition, enter, entry_for
from app.rules.refusal import AgainstRules, Invalid, Refusal
from app.rules.state import Seat
from app.rules.values import Id, Value
from app.store import access, derived, log
from app.store.errors import Clash
from app.store.inserts import Rows, Write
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
    device: tuple[Id, str] | None = None  # a seat, and the hash of a token that it gains beside its others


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


def rows_for(campaign: str, passage: Transition, rows: derived.Derived, receipt: log.Receipt) -> Rows:
    """All that an entry writes: its place in the log, and what is derived from it."""
    write = derived.add(log.appending(campaign, passage.entry, receipt), campaign, rows)
    write.steps += derived.steps(campaign, passage.entry, rows)
    return write


def store(
    connection: Connection, campaign: str, passage: Transition, rows: derived.Derived, receipt: log.Receipt
) -> None:
    """For a caller that has a transaction of its own."""
    rows_for(campaign, passage, rows, receipt)(connection)


async def _attempt(live: CachedCampaign, request: CommandRequest) -> Reply:
    state, actor = live.state, request.actor()
    command = request.command if isinstance(request.command, Command) else request.command()
    is_batch = isinstance(command, Batch)
    decision = await _call(is_batch, decide, state, actor, command, DICE)
    entry = entry_for(state, actor.id, command, decision.events, time.time())
    undone, restored = await live.before_command(entry.undoes) if entry.undoes else (None, None)
    passage = enter(state, entry, restored, decision.states)
    if request.asks_first and (asked := question(actor, state, passage.after)):
        raise AgainstRules("ask_first", asked)

    rows = await _call(is_batch or undone is not None, derive, passage)
    key = None if command.anonymous else request.key  # whose key it is can often be told from it
    receipt = log.Receipt(key, key and _digest(request.command), decision.made)
    write = await _call(is_batch or rows.snapshot is not None, rows_for, live.id, passage, rows, receipt)
    ended = {event.seat: None for event in entry.events if isinstance(event, SeatRemoved)}
    tokens = {**request.tokens, **ended}
    for seat, token_hash in tokens.items():
        write.steps.append(partial(access.set_token, campaign=live.id, seat=seat, token_hash=token_hash))
    holders = _add_device(live, write, entry.seq, *request.device) if request.device else live.holders
    write.steps += using(live.id, actor, passage, rows)
    if request.also:
        write.steps.append(request.also)
    await live.database.write(live.id, write)

    live.holders = holders
    live.set_tokens(tokens)
    live.advance(passage, rows.lines, undone)
    live.notifier.tell(live, passage, rows.lines)
    live.pushes.tell(live, passage)
    if rows.alarms:
        live.database.alarm_set.set()
    return Reply(entry.last_seq, decision.made)


def _add_device(live: CachedCampaign, write: Rows, seq: int, seat: Id, token_hash: str) -> dict[str, Id]:
    """Returns the holders once `write` is committed. At the limit, the oldest after the first link ends."""
    holders = live.holders | {token_hash: seat}
    its = [one for one, holder in holders.items() if holder == seat]
    if len(its) > limits.DEVICES:
        del holders[its[1]]
        write.steps.append(partial(access.end_token, token_hash=its[1]))
    write.steps.append(partial(access.add_token, campaign=live.id, seat=seat, token_hash=token_hash, seq=seq))
    return holders


async def _call(may_be_slow: bool, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """What may be slow runs on a thread, so that other tables play on. The rest is not worth the switch."""
    return await asyncio.to_thread(function, *args, **kwargs) if may_be_slow else function(*args, **kwargs)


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
