"""Uploading a picture, and fetching one."""

import asyncio
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from app.campaigns import tokens
from app.campaigns.picture_access import access_of
from app.campaigns.pictures import converting
from app.campaigns.seat_session import SeatSession
from app.rules.refusal import Forbidden, Unknown
from app.rules.state import Role
from app.rules.values import Id
from app.store import pictures

# One at a time, so that the cap on one encoder's memory is the cap on them all. The others wait on disk.
_ENCODING = ThreadPoolExecutor(1, thread_name_prefix="pictures")


def require_uploader(visit: SeatSession) -> None:
    if visit.seat.role is Role.SPECTATOR:
        raise Forbidden("spectator", "A spectator can only chat.")


async def upload(visit: SeatSession, file: BinaryIO) -> Id:
    converting.require_known_kind(file.read(512))
    images = await asyncio.get_running_loop().run_in_executor(_ENCODING, _converted, file)
    return await keep(visit, images)


async def keep(visit: SeatSession, images: pictures.Images) -> Id:
    require_uploader(visit)
    id = tokens.new_id()
    add = partial(pictures.add, campaign=visit.campaign, id=id, seat=visit.seat.id, images=images)
    await visit.live.database.write(visit.campaign, add)
    return id


async def fetch(visit: SeatSession, picture: str, small: bool) -> bytes:
    if not tokens.well_formed(picture):
        raise Unknown("picture")
    return await visit.live.database.read(
        pictures.image, visit.campaign, picture, small, access_of(visit.seat)
    )


def _converted(file: BinaryIO) -> pictures.Images:
    with TemporaryDirectory(prefix="concede-") as folder:
        path = Path(folder) / "upload"
        file.seek(0)
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        converting.convert([path])
        return converting.images(path)
