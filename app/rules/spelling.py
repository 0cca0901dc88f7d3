"""Special letters and marks that a search treats as plain ones."""

from app.rules.values import match_key

# These are applied by the query, not to stored lines, so the list can grow at any time.
PLAIN = {
    "œ": "oe",
    "æ": "ae",
    "þ": "th",
    "ð": "d",
    "ħ": "h",
    "ŧ": "t",
    "ŋ": "n",
    **dict.fromkeys("‘ʼʻ", "'"),
    **dict.fromkeys("\u2010\u2013\u2014\u2212", "-"),  # a hyphen, two dashes and a minus
    **dict.fromkeys("\u00ad\u0640", ""),  # a soft hyphen, and the stroke that stretches an Arabic word
    "\n": " ",
}
_TO_PLAIN = str.maketrans(PLAIN)


def plainly(text: str) -> str:
    """The text as it would be typed on a keyboard with no special letters."""
    return match_key(text).translate(_TO_PLAIN)


def changes_for(word: str) -> dict[str, str]:
    """The replacements in `PLAIN` that can affect whether a text matches this plain word."""
    return {
        special: plain
        for special, plain in PLAIN.items()
        if plain in word or word.endswith(plain[0]) or word.startswith(plain[-1])
    }
