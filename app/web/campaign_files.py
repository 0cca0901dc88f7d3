"""A campaign file over HTTP, for the API and the pages alike."""

import asyncio
import logging
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import Request
from fastapi.responses import StreamingResponse
from starlette.types import Send

from app.campaigns.files import exporting, importing
from app.web import uploads
from app.web.founders import require_passphrase
from app.web.seats import library_of
from app.web.throttle import FOUNDING, count_caller

logger = logging.getLogger(__name__)


class Download(StreamingResponse):
    """If interrupted, it drops the connection, so that the client knows that it failed."""

    async def stream_response(self, send: Send) -> None:
        try:
            await super().stream_response(send)
        except exporting.Interrupted as reason:
            logger.warning("An export was stopped, because %s.", reason)


async def import_upload(request: Request) -> importing.Imported:
    count_caller(request, FOUNDING)
    with TemporaryDirectory(prefix="concede-") as folder:
        path = Path(folder) / "campaign.json"
        async with uploads.upload(request, importing.MEGABYTES_WITH_PICTURES) as form:
            typed = form.get("passphrase")
            require_passphrase(request, typed if isinstance(typed, str) else None)
            with path.open("wb") as file:
                await asyncio.to_thread(shutil.copyfileobj, uploads.file_in(form).file, file)
        return await importing.import_campaign(library_of(request).database, path)
