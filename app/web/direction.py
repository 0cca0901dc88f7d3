"""English sentences that hold right-to-left names and quotations."""

import re

from markupsafe import Markup, escape

_LETTER = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"  # Hebrew, Arabic and their neighbours
_RIGHT_TO_LEFT = re.compile(_LETTER)
_NAME = rf"{_LETTER}(?:[ '\"\u200c-]?{_LETTER})*(?: \d+(?![\d/]))?"  # copies are numbered
_QUOTATION_OR_NAME = re.compile(rf"((?<=“)[^“”]+(?=”)|{_NAME})")


def isolated(sentence: str) -> Markup:
    """Sets each apart, or a browser would turn the figures and words around it backwards too."""
    if not _RIGHT_TO_LEFT.search(sentence):
        return escape(sentence)
    return Markup().join(
        Markup("<bdi>{}</bdi>").format(piece) if _RIGHT_TO_LEFT.search(piece) else piece
        for piece in _QUOTATION_OR_NAME.split(sentence)
    )
