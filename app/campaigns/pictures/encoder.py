"""The program that decodes a stranger's picture. It runs in a process of its own, with its memory capped.

For each file that it is given it writes FILE.small and FILE.large, and prints a line: empty, or the name of
a `Fault`, which is the last.
"""

import io
import re
import sys
import warnings
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path

from PIL import ExifTags, Image, ImageCms, ImageOps

from app.rules import limits

MEMORY_MEGABYTES = 1_200  # the largest WebP needs most of this, and a phone's photo under a tenth
LARGE, SMALL = 1_600, 192  # pixels: the longer side, and the side of a square
MOST_BYTES = 700_000  # so that in base64 it is under a campaign file's limit on one text
RESTORING = "--restoring"

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_STRIP = 1_000_000  # pixels that are converted at once
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Fault(StrEnum):
    PIXELS = auto()
    MEMORY = auto()
    DAMAGED = auto()


def main(arguments: list[str]) -> None:
    _cap_memory()
    warnings.simplefilter("ignore")
    Image.MAX_IMAGE_PIXELS = limits.PICTURE_MEGAPIXELS * 10**6 // 2  # Pillow refuses a header at twice this
    for path in (Path(one) for one in arguments if one != RESTORING):
        try:
            large = _ours(path) if RESTORING in arguments else None
            large = large or _encoded(_fitted(path))
            small = _token(large)
        except Image.DecompressionBombError:
            return print(Fault.PIXELS)
        except MemoryError:
            return print(Fault.MEMORY)
        except Exception:  # Pillow's decoders raise all sorts
            return print(Fault.DAMAGED)
        path.with_suffix(".large").write_bytes(large)
        path.with_suffix(".small").write_bytes(small)
        print(flush=True)
    return None


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS has no such cap, and a host may have set a lower one
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_MEGABYTES * 2**20,) * 2)


def _fitted(path: Path) -> Image.Image:
    """Its first frame: upright, in sRGB, and no larger than is kept."""
    with Image.open(path, formats=_FORMATS) as source:
        source.draft(None, (LARGE, LARGE))
        source.load()
        image, profile = _reduced(source), source.info.get("icc_profile")
        turn = None
        with suppress(Exception):  # a photo with garbled notes is still a photo
            turn = _UPRIGHT.get(source.getexif().get(ExifTags.Base.Orientation, 1))
    image.thumbnail((LARGE, LARGE), Image.Resampling.LANCZOS)
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb, mode = ImageCms.createProfile("sRGB"), "RGBA" if image.mode == "RGBA" else "RGB"
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    return image if turn is None else image.transpose(turn)


def _reduced(source: Image.Image) -> Image.Image:
    """By a whole factor, a strip at a time, so that there is never a second copy at full size."""
    mode = "CMYK" if source.mode == "CMYK" else "RGBA" if source.has_transparency_data else "RGB"
    factor = max(1, max(source.size) // LARGE)
    width, height = source.size
    rows = max(1, _STRIP // width // factor) * factor
    image = Image.new(mode, (-(-width // factor), -(-height // factor)))
    for top in range(0, height, rows):
        strip = source.crop((0, top, width, min(top + rows, height)))
        if strip.mode.startswith("I"):  # 16 bits of grey, which converting would clip
            strip = strip.point(lambda level: level / 257)
        image.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return image


def _encoded(image: Image.Image) -> bytes:
    """Pixels and nothing else. One that is all noise is made smaller until it fits."""
    while True:
        file = io.BytesIO()
        image.save(file, "WEBP", quality=80, method=3, icc_profile=None, exif=b"", xmp=b"")
        if file.tell() <= MOST_BYTES:
            return file.getvalue()
        side = int(max(image.size) * 0.9 * (MOST_BYTES / file.tell()) ** 0.5)
        image.thumbnail((side, side))


def _token(large: bytes) -> bytes:
    """A square from near the top, where a face usually is."""
    with Image.open(io.BytesIO(large), formats=["WEBP"]) as image:
        return _encoded(ImageOps.fit(image, (SMALL, SMALL), Image.Resampling.LANCZOS, centering=(0.5, 0.25)))


def _ours(path: Path) -> bytes | None:
    """The file, if it is just what `_encoded` makes. Encoding that again would only lose detail."""
    data, chunks, at = path.read_bytes(), b"", 12
    while at < len(data) <= MOST_BYTES and len(chunks) < 16:
        chunks += data[at : at + 4]
        at += 8 + (int.from_bytes(data[at + 4 : at + 8], "little") + 1) // 2 * 2
    if at != len(data) or not re.fullmatch(rb"(VP8XALPH)?VP8 ", chunks):
        return None
    with Image.open(path, formats=_FORMATS) as image:
        return data if image.format == "WEBP" and max(image.size) <= LARGE else None


if __name__ == "__main__":
    main(sys.argv[1:])
