"""Hashes of our own code. A stored value that carries another hash was made by another version."""

import hashlib
from functools import cache
from pathlib import Path

_APP = Path(__file__).parent.parent


@cache
def source_hash(*patterns: str) -> str:
    """Of the files in `app/` that match these glob patterns."""
    files = sorted(file for pattern in patterns for file in _APP.glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]
