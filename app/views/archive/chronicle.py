"""The campaign as one story, and that story as Markdown."""

import re

from app.rules.values import Value
from app.views.archive.recaps import Recap
from app.views.line import LogLine

TOLD = frozenset({"plain", "heading", "result", "point", "concession"})  # the tones that carry the story

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=:]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


class Heading(Value):
    title: str
    day: str | None


Piece = Heading | Recap | LogLine


def markdown(piece: Piece) -> str:
    if isinstance(piece, Heading):
        return heading(2, piece.title) + (f"*{piece.day}*\n\n" if piece.day else "")
    if isinstance(piece, Recap):
        falls = "".join(f"- {_text(fall, '  ')}\n" for fall in piece.falls)
        lede = f"{_text(piece.who)}. {_text(piece.conflict.result)}.\n\n"
        return heading(3, piece.conflict.objective) + lede + (falls and f"{falls}\n")
    secret = "*(GM only)* " if piece.secret else ""
    if piece.tone == "heading":
        return heading(4, piece.text)
    if piece.tone == "chat":
        return f"> {_text(piece.text, '> ')}\n\n"
    return f"{secret}{_text(piece.text)}\n\n"


def heading(level: int, title: str) -> str:
    return f"{'#' * level} {_escaped(' '.join(title.split()))}\n\n"


def _text(text: str, margin: str = "") -> str:
    """Users' words can start no block, link or emphasis. Their line breaks stay."""
    return f"\\\n{margin}".join(_escaped(line.strip()) for line in text.strip().splitlines())


def _escaped(line: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
