"""English sentences that hold right-to-left names and quotations."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from markupsafe import Markup, escape

from app.campaigns.archive.search import Match

_LETTER = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"  # Hebrew, Arabic and their neighbours
_RIGHT_TO_LEFT = re.compile(_LETTER)
_NAME = rf"{_LETTER}(?:[ '\"\u200c-]?{_LETTER})*(?: \d+(?![\d/]))?"  # copies are numbered
_QUOTATION_OR_NAME = re.compile(rf"((?<=“)[^“”]+(?=”)|{_NAME})")


def isolated(sentence: str) -> Markup:
    """Wrap each right-to-left name or quotation in <bdi>, or a browser reverses what is around it too."""
    if not _RIGHT_TO_LEFT.search(sentence):
        return escape(sentence)
    return Markup().join(
        Markup("<bdi>{}</bdi>").format(piece) if _RIGHT_TO_LEFT.search(piece) else piece
        for piece in _QUOTATION_OR_NAME.split(sentence)
    )


def isolated_match(match: Match) -> Markup:
    """The same for a line that a search found, with its marks inside the <bdi> elements."""
    sentence, speaker = "".join(run.text for run in match.runs), match.line.speaker
    marks = (run.marked for run in match.runs for _ in run.text)
    if speaker:
        pieces = [sentence[: len(speaker)], ": ", sentence[len(speaker) + 2 :]]
    else:
        pieces = _QUOTATION_OR_NAME.split(sentence)
    return Markup().join(
        Markup("<bdi>{}</bdi>" if _RIGHT_TO_LEFT.search(piece) else "{}").format(_marked(piece, marks))
        for piece in pieces
    )


def _marked(piece: str, marks: Iterator[bool]) -> Markup:
    runs = groupby(zip(piece, islice(marks, len(piece)), strict=True), key=lambda pair: pair[1])
    return Markup().join(
        Markup("<mark>{}</mark>" if marked else "{}").format("".join(letter for letter, _ in run))
        for marked, run in runs
    )
