"""Ids, invites and the tokens that are a seat's only proof."""

import hashlib
import re
import secrets
from random import SystemRandom

from app.rules.engine import game

DICE = SystemRandom()
_SHAPE = re.compile(r"[A-Za-z0-9_-]{1,64}")


def new_id() -> str:
    return game.new_id(DICE)


def new_secret() -> str:
    # Letters and digits only: chat apps cut a link at a trailing "-" or "_", or set it in italics.
    return secrets.token_hex(16)


def secret_from(invite: str, key: str) -> str:
    """The same each time, and as hard to guess as the key."""
    return hashed(f"{invite} {key}")[:32]


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def well_formed(text: str) -> bool:
    """Whether it could be one of ours, and so is fit to look up."""
    return _SHAPE.fullmatch(text) is not None
