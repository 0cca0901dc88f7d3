"""Text for Discord, with users' words escaped."""

import re
from collections.abc import Iterable, Iterator

LONGEST = 2000  # Discord's limit for a message
_LONGEST_LINE = 900  # so that a line fits even if every character is escaped

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@-]|:(?=\S)|(?<=\d)\.(?= )")


def plain(text: str) -> str:
    """One line that Discord shows as written: no formatting, link, emoji code or mention."""
    line = " ".join(text.split())
    if len(line) > _LONGEST_LINE:
        line = f"{line[: _LONGEST_LINE - 1]}…"
    return _MARKUP.sub(r"\\\g<0>", line)


def packed(lines: Iterable[str]) -> Iterator[str]:
    """As few messages as hold these lines."""
    message = ""
    for line in filter(None, lines):
        if message and _length(f"{message}\n{line}") > LONGEST:
            yield message
            message = ""
        message = f"{message}\n{line}" if message else line
    if message:
        yield message


def _length(text: str) -> int:
    """In UTF-16 units, the strictest way that it could be counted."""
    return len(text.encode("utf-16-le")) // 2
