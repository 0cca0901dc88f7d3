"""Static files, at an address that changes with their content so that browsers can keep them for good."""

import hashlib
import mimetypes
import re

from fastapi import APIRouter, Response
from markupsafe import Markup

from app import bundle
from app.rules.refusal import Unknown

router = APIRouter(include_in_schema=False)

_TYPES = {".js": "text/javascript", ".woff2": "font/woff2"}  # some systems' own tables have these wrong


def _read() -> dict[str, bytes]:
    paths = sorted(path for path in bundle.STATIC.rglob("*") if path.is_file())
    files = {path.relative_to(bundle.STATIC).as_posix(): path.read_bytes() for path in paths}
    # One request for all the components. They name their layer, so their order does not matter.
    sheets = sorted(
        (name for name in files if name.startswith("css/")), key=lambda name: name != "css/base.css"
    )
    return files | {"css/all.css": b"\n".join(files[name] for name in sheets)}


FILES = _read()
VERSION = hashlib.sha256(b"".join(FILES.values())).hexdigest()[:12]


def icon_symbols() -> Markup:
    """Each vendored icon as a <symbol>, for `ui.icon` to use."""
    symbols = []
    for name, content in FILES.items():
        if icon := re.fullmatch(r"vendor/lucide/(.+)\.svg", name):
            shapes = " ".join(re.findall(r"<(?!svg|/svg|!)[^>]+>", content.decode()))
            symbols.append(f'<symbol id="icon-{icon[1]}" viewBox="0 0 24 24">{shapes}</symbol>')
    return Markup("".join(symbols))


@router.get("/static/{version}/{name:path}")
async def static_file(version: str, name: str) -> Response:
    if name not in FILES:
        raise Unknown("file")
    kind = _TYPES.get(name[name.rfind(".") :]) or mimetypes.guess_type(name)[0] or "text/plain"
    caching = "public, max-age=31536000, immutable" if version == VERSION else "no-cache"
    return Response(FILES[name], media_type=kind, headers={"Cache-Control": caching})
