"""Importing a campaign file: checked in a scratch database, then written in small batches."""

import asyncio
import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from app.campaigns import deleting, tokens
from app.campaigns.files import scanning
from app.campaigns.files.replay_check import CheckedFile, check_file
from app.campaigns.rebuilding import in_background
from app.campaigns.seating import Founded
from app.rules.refusal import TooLarge
from app.rules.state import Role
from app.rules.values import Id, Value
from app.store import access, pending_imports, rows
from app.store.database import Database
from app.store.derived_version import DERIVED_VERSION
from app.store.errors import Unavailable
from app.store.scratch import scratch
from app.store.tables import CAMPAIGN

MEGABYTES = 50  # by the web, pictures aside
MEGABYTES_WITH_PICTURES = 200  # a full quota takes a third more in base64
_LONG = 100_000  # bytes


class SeatLink(Value):
    id: Id
    name: str
    role: Role
    token: str


class Imported(Founded):
    name: str
    seats: tuple[SeatLink, ...]
    warnings: tuple[str, ...]


async def import_campaign(database: Database, path: Path, limited: bool = True) -> Imported:
    campaign, size = tokens.new_id(), path.stat().st_size
    most = MEGABYTES * 2**20
    if limited and size > most and await in_background(partial(scanning.is_longer, path, most), long=True):
        raise TooLarge(f"That file is too large: the limit is {MEGABYTES} MB, pictures aside.")
    with TemporaryDirectory(prefix="concede-") as folder:
        staging = Path(folder) / "staging"
        try:
            checked = await in_background(
                partial(check_file, path, staging, campaign, limited), limited and size > _LONG
            )
        except OperationalError as error:
            raise Unavailable from error
        for abandoned in await database.read(pending_imports.abandoned):
            await _remove(database, abandoned)
        try:
            await _write(database, campaign, checked, staging)
            return await _make_reachable(database, campaign, checked)
        except BaseException:
            await _remove(database, campaign)
            raise


async def _write(database: Database, campaign: str, checked: CheckedFile, staging: Path) -> None:
    await database.write(
        campaign, lambda to: pending_imports.begin(to, campaign, checked.ruleset, checked.name)
    )
    batches, loop = _batches(staging), asyncio.get_running_loop()
    with ThreadPoolExecutor(1) as reader:
        try:
            while batch := await loop.run_in_executor(reader, next, batches, None):
                began = time.monotonic()
                await database.write(campaign, batch.insert)
                await asyncio.sleep(time.monotonic() - began)  # another process may be after SQLite's lock
        finally:
            reader.submit(batches.close)


def _batches(staging: Path) -> Generator[rows.Batch | None]:
    with scratch(staging) as connection:
        for table in rows.every_table():
            if table not in (CAMPAIGN, DERIVED_VERSION):  # `pending_imports.begin` has written those
                yield from rows.batches(connection, table)


async def _make_reachable(database: Database, campaign: str, checked: CheckedFile) -> Imported:
    links = {seat.id: SeatLink(seat.id, seat.name, seat.role, tokens.new_secret()) for seat in checked.seats}
    invite = tokens.new_secret()

    def write(connection: Connection) -> None:
        access.replace_invite(connection, campaign, invite)
        for link in links.values():
            access.set_token(connection, campaign, link.id, tokens.hashed(link.token))

    await database.write(campaign, write)
    gm = links[checked.gm]
    return Imported(campaign, gm.id, gm.token, invite, checked.name, tuple(links.values()), checked.warnings)


async def _remove(database: Database, campaign: str) -> None:
    with suppress(Unavailable):  # then a later import finds it abandoned
        await deleting.sweep(database, campaign)
