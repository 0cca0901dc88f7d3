"""A campaign file over HTTP, for the API and the pages alike."""

import asyncio
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Request

from app.campaigns.files import importing
from app.web import uploads
from app.web.seats import library_of


async def import_upload(request: Request) -> importing.Imported:
    with TemporaryDirectory(prefix="concede-") as folder:
        path = Path(folder) / "campaign.json"
        async with uploads.upload(request, importing.MEGABYTES) as form:
            with path.open("wb") as file:
                await asyncio.to_thread(shutil.copyfileobj, uploads.file_in(form).file, file)
        return await importing.bring_in(library_of(request).database, path)
