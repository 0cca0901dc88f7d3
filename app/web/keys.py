"""Idempotency keys, as the API's header and the pages' forms give them."""

from app.rules.refusal import Invalid

LONGEST_KEY = 255


def checked_key(key: object) -> str | None:
    if key is None or (isinstance(key, str) and 0 < len(key) <= LONGEST_KEY and key.isprintable()):
        return key
    raise Invalid(f"An Idempotency-Key is from 1 to {LONGEST_KEY} printable characters.")
