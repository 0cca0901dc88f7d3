"""The campaign as one story, and that story as Markdown."""

import re

from app.rules.values import Value
from app.views.archive.recaps import Recap
from app.views.line import LogLine

# The tones that carry the story.
TOLD = frozenset({"plain", "heading", "result", "point", "concession", "narration"})

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=:]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


class Heading(Value):
    title: str
    day: str | None


class SceneHeading(Value):
    title: str


Item = Heading | SceneHeading | Recap | LogLine


def markdown(item: Item) -> str:
    if isinstance(item, Heading):
        return heading(2, item.title) + (f"*{item.day}*\n\n" if item.day else "")
    if isinstance(item, SceneHeading):
        return heading(3, item.title)
    if isinstance(item, Recap):
        falls = "".join(f"- {_text(fall, '  ')}\n" for fall in item.falls)
        lede = f"{_text(item.who)}. {_text(item.conflict.result)}.\n\n"
        return heading(3, item.conflict.objective) + lede + (falls and f"{falls}\n")
    secret = f"*({item.privacy})* " if item.privacy else ""
    if item.tone == "heading":
        return heading(4, item.text)
    if item.tone == "chat":
        return f"> {secret}{_text(item.text, '> ')}\n\n"
    return f"{secret}{_text(item.text)}\n\n"


def heading(level: int, title: str) -> str:
    return f"{'#' * level} {_escaped(' '.join(title.split()))}\n\n"


def _text(text: str, margin: str = "") -> str:
    """Users' words can start no block, link or emphasis. Their line breaks stay."""
    return f"\\\n{margin}".join(_escaped(line.strip()) for line in text.strip().splitlines())


def _escaped(line: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
