"""From a stranger's files to the images that are kept, by way of `encoder`."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import app
from app.campaigns.pictures import encoder
from app.campaigns.pictures.encoder import Fault
from app.rules import limits
from app.rules.refusal import Invalid, Refusal, TooLarge
from app.store.pictures import Images

SECONDS = 30  # for one picture, which takes two or three at worst
_KINDS = "JPEG, PNG, WebP or GIF"
_HEIC = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1")
_OTHERS = {b"%PDF": "a PDF", b"BM": "a BMP", b"II*\0": "a TIFF", b"MM\0*": "a TIFF", b"8BPS": "a Photoshop"}


def require_known_kind(start: bytes) -> None:
    """By a file's first few hundred bytes, whatever it is called."""
    is_webp = start.startswith(b"RIFF") and start[8:12] == b"WEBP"
    if is_webp or start.startswith((b"\xff\xd8\xff", b"\x89PNG\r\n\x1a\n", b"GIF87a", b"GIF89a")):
        return
    if not start:
        raise Invalid("That file is empty.", "not_a_picture")
    if kind := _kind(start):
        raise Invalid(f"That is {kind} file. Save it as a {_KINDS}, and send that.", "not_a_picture")
    raise Invalid(f"That file is not a picture. Send a {_KINDS}.", "not_a_picture")


def convert(files: Sequence[Path], restoring: bool = False) -> None:
    """Blocks until each has its `images`, or refuses them all. `restoring` is for what was exported."""
    home = Path(app.__file__).parent.parent
    command = [sys.executable, "-m", encoder.__name__, *[encoder.RESTORING] * restoring, *map(str, files)]
    try:
        done = subprocess.run(
            command, cwd=home, stdin=subprocess.DEVNULL, capture_output=True, timeout=SECONDS + len(files)
        )
    except subprocess.TimeoutExpired:
        raise TooLarge("That picture takes too long to read. Send a smaller one.") from None
    if done.returncode > 0:
        raise RuntimeError(f"The picture encoder failed: {done.stderr.decode(errors='replace')}")
    if fault := Fault.MEMORY if done.returncode else done.stdout.decode().strip():  # below 0, it was killed
        raise _refusal(Fault(fault))


def images(file: Path) -> Images:
    return Images(file.with_suffix(".small").read_bytes(), file.with_suffix(".large").read_bytes())


def _kind(start: bytes) -> str | None:
    if start[4:8] == b"ftyp":
        return "an AVIF" if b"avif" in start[8:32] else "a HEIC" if start[8:12] in _HEIC else "a video"
    if b"<svg" in start:
        return "an SVG"
    return next((kind for mark, kind in _OTHERS.items() if start.startswith(mark)), None)


def _refusal(fault: Fault) -> Refusal:
    if fault is Fault.PIXELS:
        most = limits.PICTURE_MEGAPIXELS
        return TooLarge(f"That picture has too many pixels: the limit is {most} megapixels. Scale it down.")
    if fault is Fault.MEMORY:
        return TooLarge("That picture takes too much memory to read. Send a smaller one.")
    return Invalid("That picture is cut short or damaged. Save or download it again.", "damaged_picture")
