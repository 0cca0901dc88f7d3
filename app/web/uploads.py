"""Reading a form that carries a file, up to a limit."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import Request
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from app.rules.refusal import Invalid, TooLarge
from app.web.bodies import MEGABYTE

_WRAPPING = 64 * 1024  # for the boundaries, the headers and a few short fields
_HOW = "Send the file as multipart/form-data, in a field called `file`."
_SCHEMA = {
    "type": "object",
    "required": ["file"],
    "properties": {"file": {"type": "string", "format": "binary"}},
}
FILE_BODY: dict[str, Any] = {
    "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _SCHEMA}}}
}


@asynccontextmanager
async def upload(request: Request, megabytes: int) -> AsyncIterator[FormData]:
    """A large file waits on disk, until the block ends."""
    limit = megabytes * MEGABYTE + _WRAPPING
    too_large = TooLarge(f"That file is too large: the limit is {megabytes} MB.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        raise Invalid(_HOW)

    async def chunks() -> AsyncGenerator[bytes]:
        size = 0
        async for chunk in request.stream():
            size += len(chunk)
            if size > limit:
                raise too_large
            yield chunk

    parser = MultiPartParser(request.headers, chunks(), max_files=1, max_fields=20, max_part_size=limit)
    try:
        form = await parser.parse()
    except MultiPartException:
        raise Invalid(f"That upload could not be read. {_HOW}") from None
    try:
        yield form
    finally:
        await form.close()


def file_in(form: FormData) -> UploadFile:
    file = form.get("file")
    if not isinstance(file, UploadFile):
        raise Invalid(_HOW)
    return file
