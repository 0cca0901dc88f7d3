"""Importing characters from a file, with a preview before anything is saved, and exporting the roster."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from app.campaigns.seat_session import SeatSession
from app.campaigns.tokens import DICE
from app.importers import checking, files, roster_out
from app.importers.checking import Checked
from app.importers.columns import UNCLAIMED, Column
from app.importers.drafts import Draft, Reading
from app.importers.rosters import roster_of, takes_fari
from app.rules.engine.deciding import Batch, decide
from app.rules.refusal import Forbidden, Unknown
from app.rules.state import Role, Seat, State
from app.rules.values import Value
from app.views.document import character
from app.views.document_types import CharacterView
from app.views.viewer import Audience, Viewer

T = TypeVar("T")

_READERS = ThreadPoolExecutor(2, "roster")  # few, since each may hold a whole file in memory


class ImportOptions(Value):
    """What a seat may import."""

    columns: Sequence[Column]
    owners: Sequence[tuple[str, str]]  # whom it may give characters to, and what to call them
    takes_fari: bool


class Preview(Value):
    rows: Sequence[Checked]
    warnings: Sequence[str]  # about the file as a whole
    can_translate: bool
    code_page: str | None = None


class Imported(Value):
    characters: Sequence[CharacterView]
    warnings: Sequence[str]


def import_options(visit: SeatSession) -> ImportOptions:
    state, seat = visit.live.state, _importer(visit)
    players = [(one.id, one.name) for one in state.table.seats.values() if one.role is Role.PLAYER]
    owners = [(seat.id, "The GM"), (UNCLAIMED, "Whoever claims it"), *players] if seat.is_gm else []
    return ImportOptions(roster_of(state).columns, owners, takes_fari(state))


async def read(visit: SeatSession, data: bytes, owner: str | None, code_page: str | None = None) -> Reading:
    state, seat = visit.live.state, _importer(visit)
    if owner not in (None, seat.id) and not seat.is_gm:
        raise Forbidden("gm_only", "Only the GM can give a character to someone else.")
    if owner not in (None, UNCLAIMED, *state.table.seats):
        raise Unknown("seat")
    return await _on_a_thread(lambda: files.read(data, state, seat, owner or seat.id, code_page))


async def preview(visit: SeatSession, reading: Reading, translate: bool = False) -> Preview:
    state, seat = visit.live.state, _importer(visit)

    def look() -> Preview:
        roster = roster_of(state)
        translated = [draft.but(cells=roster.translated(draft.cells, state)) for draft in reading.drafts]
        drafts = translated if translate else list(reading.drafts)
        rows = checking.check(drafts, state, seat)
        return Preview(rows, reading.warnings, drafts != translated, reading.code_page)

    return await _on_a_thread(look)


async def save(visit: SeatSession, drafts: Sequence[Draft], key: str | None = None) -> None:
    await visit.run((await _command(visit, drafts))[0], key)


async def import_characters(
    visit: SeatSession, reading: Reading, dry_run: bool, key: str | None = None
) -> Imported:
    """All of a file or none of it. A dry run decides the command as usual, and keeps nothing."""
    command, warnings = await _command(visit, reading.drafts)
    if dry_run:
        state, seat = visit.live.state, visit.seat
        viewer = await _on_a_thread(lambda: _as_if(state, seat, command))
    else:
        seq = (await visit.run(command, key)).seq
        viewer = visit.viewer if visit.seq == seq else await visit.viewer_at(seq)
    made = list(viewer.state.play.characters.values())[-len(command.commands) :]
    characters = await _on_a_thread(lambda: [character(viewer, one) for one in made])
    return Imported(characters, [*reading.warnings, *warnings])


async def as_csv(visit: SeatSession) -> bytes:
    """The sheets that the seat may read whole, less the retired."""
    viewer = visit.viewer
    everyone = viewer.state.play.characters.values()
    sheets = [one for one in everyone if viewer.reads(one) and not one.retired]
    return await _on_a_thread(lambda: roster_out.write(viewer.state, sheets, viewer.seat.is_gm))


def template(visit: SeatSession) -> bytes:
    return roster_out.template(visit.live.state)


def _importer(visit: SeatSession) -> Seat:
    if visit.seat.role is Role.SPECTATOR:
        raise Forbidden("spectator", "A spectator has no characters. Ask the GM to make you a player.")
    return visit.seat


async def _command(visit: SeatSession, drafts: Sequence[Draft]) -> tuple[Batch, list[str]]:
    state, seat = visit.live.state, _importer(visit)
    checked = await _on_a_thread(lambda: checking.check(drafts, state, seat))
    return checking.as_batch(checked, state), checking.warnings_of(checked)


def _as_if(state: State, seat: Seat, command: Batch) -> Viewer:
    return Viewer(Audience(decide(state, seat, command, DICE).states[-1], seat.is_gm), seat)


async def _on_a_thread(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_READERS, work)
