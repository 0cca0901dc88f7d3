"""The server's VAPID key, and the keys that a browser gives. All are written in unpadded base64url."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from app.store import push
from app.store.database import Database
from app.store.errors import Clash

_POINT_BYTES, _SECRET_BYTES = 65, 16


async def private_key(database: Database) -> str:
    """It is made if there is none. Of two servers that make one together, both use the first to be stored."""
    while (key := await database.read(push.key)) is None:
        made = encoded(ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value.to_bytes(32))
        with suppress(Clash):
            await database.write("", push.storing_key(made))
    return key


def public_key(private: str) -> str:
    point = Vapid.from_raw(private.encode()).public_key
    return encoded(point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def is_public_key(text: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point := decoded(text))
    except ValueError:
        return False
    return len(point) == _POINT_BYTES


def is_auth_secret(text: str) -> bool:
    try:
        return len(decoded(text)) == _SECRET_BYTES
    except ValueError:
        return False


def encoded(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text: str) -> bytes:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,100}={0,2}", text):
        raise ValueError("not base64url")
    return urlsafe_b64decode(f"{text}==")
