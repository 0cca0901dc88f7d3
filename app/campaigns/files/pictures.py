"""A campaign file's pictures: written in base64, and on import trusted no more than an upload."""

import base64
import hashlib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from sqlalchemy import Connection

from app.campaigns.files import scanning
from app.campaigns.pictures import converting
from app.rules import limits
from app.rules.refusal import AgainstRules, Invalid, Refusal, TooLarge
from app.store import pictures
from app.views.words import counted

_PIECE = 48_000  # bytes in one text, since a reader holds each text whole
_BATCH = 50  # pictures for one encoder


class _Picture(BaseModel):
    id: str
    webp: list[str]
    check: str


def written(id: str, webp: bytes) -> bytes:
    pieces = [base64.b64encode(webp[at : at + _PIECE]).decode() for at in range(0, len(webp), _PIECE)]
    return to_json(_Picture(id=id, webp=pieces, check=_check(id, webp)))


def restore(path: Path, connection: Connection, campaign: str, seq: int, seat: str) -> list[str]:
    """Store those that the log uses, as this seat's. Returns warnings."""
    wanted = set(pictures.shown_by(connection, campaign, seq))
    if not wanted:
        return []
    if len(wanted) > limits.PICTURES:
        raise TooLarge(f"The campaign in the file has more than {limits.PICTURES:,} pictures.")
    with TemporaryDirectory(prefix="concede-") as folder:
        files: dict[str, Path] = {}
        for id, data in _read(path):
            if id in wanted and id not in files:
                files[id] = Path(folder) / str(len(files))
                files[id].write_bytes(data)
        paths = list(files.values())
        try:
            for start in range(0, len(paths), _BATCH):
                converting.convert(paths[start : start + _BATCH], restoring=True)
            for id, file in files.items():
                pictures.add(connection, campaign, id, seat, converting.images(file), used=True)
        except AgainstRules:
            raise TooLarge(f"The file's pictures come to over {limits.PICTURES_MEGABYTES} MB.") from None
        except Refusal as refusal:
            raise Invalid(f"A picture in the file cannot be kept. {refusal}", "impossible_file") from None
    missing = len(wanted) - len(files)
    return [f"The file lacks {counted(missing, 'picture')} that the campaign used."] if missing else []


def _read(path: Path) -> Iterator[tuple[str, bytes]]:
    for number, row in enumerate(scanning.items(path, "pictures"), 1):
        try:
            picture = _Picture.model_validate(row)
            data = b"".join(base64.b64decode(piece, validate=True) for piece in picture.webp)
            intact = picture.check == _check(picture.id, data)
        except (ValidationError, ValueError):
            intact = False
        if not intact:
            raise Invalid(
                f"The file was altered at picture {number:,}. Import it as it was exported.", "altered_file"
            )
        if len(data) > limits.PICTURE_MEGABYTES * 2**20:
            raise TooLarge(f"A picture in the file is over {limits.PICTURE_MEGABYTES} MB.")
        yield picture.id, data


def _check(id: str, webp: bytes) -> str:
    return hashlib.sha256(id.encode(errors="replace") + webp).hexdigest()[:16]
