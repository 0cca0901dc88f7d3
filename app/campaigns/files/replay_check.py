"""Replaying an untrusted file in a scratch database, and refusing it if any command is impossible."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import OperationalError

from app.campaigns.files import pictures, real_dice
from app.campaigns.files.reading import CampaignFile
from app.campaigns.files.view_check import ScreenSampler, try_next_moves
from app.campaigns.rebuilding import Rebuild
from app.rules.checks import entries, invariants
from app.rules.core.deadline_events import DeadlineSet
from app.rules.core.discord import DiscordSwitched
from app.rules.core.vote import BallotsDiscarded
from app.rules.engine.event import Event
from app.rules.engine.log import Entry, Transition
from app.rules.refusal import Invalid, TooLarge
from app.rules.state import Seat, State
from app.rules.values import Id, Value
from app.store.scratch import scratch


class CheckedFile(Value):
    name: str
    ruleset: str
    gm: Id
    seats: tuple[Seat, ...]
    warnings: tuple[str, ...]


def check_file(path: Path, staging: Path, campaign: str, limited: bool) -> CheckedFile:
    """Leaves the campaign, with all its derived rows, in `staging`."""
    size, began = path.stat().st_size, time.thread_time()
    file, sampler = CampaignFile(path), ScreenSampler()
    with scratch(staging) as connection:
        rebuild = Rebuild(connection, campaign, file.ruleset)
        for number, entry in enumerate(file.entries(), 1):
            with _refusing_errors(f"Command {number:,} of the file cannot have happened"):
                sampler.take(_enter(rebuild, entry))
            if limited and _too_costly(size, staging.stat().st_size, time.thread_time() - began):
                raise TooLarge("That campaign is too large to take by the web. Use `concede import`.")
        if rebuild.state.seq == 0:
            raise Invalid("The file holds no commands.")
        with _refusing_errors("The campaign in the file cannot be played on"):
            left_behind = dict(_left_behind(rebuild.state))
            if left_behind:
                state, events = rebuild.state, tuple(left_behind)
                _enter(
                    rebuild, Entry(state.seq + 1, "campaign.import", state.gm.id, None, time.time(), events)
                )
            rebuild.flush()
            try_next_moves(rebuild.state)
        lacking = pictures.restore(path, connection, campaign, rebuild.state.seq, rebuild.state.gm.id)
    table = rebuild.state.table
    warnings = (*file.warnings, *lacking, *left_behind.values(), *real_dice.warnings(rebuild.state))
    return CheckedFile(table.name, table.ruleset, rebuild.state.gm.id, tuple(table.seats.values()), warnings)


class _Impossible(Exception):
    pass


def _enter(rebuild: Rebuild, entry: Entry) -> Transition:
    for objection in entries.objections(rebuild.state, entry):
        raise _Impossible(objection)
    passage = rebuild.enter(entry)
    for fault in invariants.faults(passage.after):
        raise _Impossible(fault)
    return passage


def _too_costly(size: int, stored: int, seconds: float) -> bool:
    """A small file can be made to cost a great deal. Real ones take under a tenth of these."""
    return stored > 50 * size + 100_000_000 or seconds > 60 + size / 25_000


@contextmanager
def _refusing_errors(complaint: str) -> Iterator[None]:
    """Rules and views trust the log, so a forged one can make them raise any exception."""
    try:
        yield
    except _Impossible as impossible:
        raise Invalid(f"{complaint}: {impossible}.", "impossible_file") from None
    except OperationalError:  # the disk, not the file
        raise
    except Exception as error:
        raise Invalid(f"{complaint}: it does not fit what came before.", "impossible_file") from error


def _left_behind(state: State) -> Iterator[tuple[Event, str]]:
    if state.table.ballots:
        yield (
            BallotsDiscarded(),
            "A vote was open. Its ballots were left out of the file, so it starts again.",
        )
    if (deadlines := state.table.deadlines) and deadlines.clocks:
        yield (
            DeadlineSet(deadlines.seconds),
            "Its deadlines start again from now. Pause play until everyone has their new link.",
        )
    if state.table.on_discord:
        yield DiscordSwitched(False), "A file holds no Discord webhook. Set it again to post there."
