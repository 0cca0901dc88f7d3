"""Printing to whatever the output is: a terminal of any encoding, a file, or a pipe that has closed."""

import io
import sys
from contextlib import suppress

import segno

_WHITE_ON_BLACK, _PLAIN = "\033[97;40m", "\033[0m"


def say(*lines: str) -> None:
    text = "\n".join(lines).encode(_encoding(), "replace").decode(_encoding())
    with suppress(OSError):
        print(text, flush=True)


def is_watched() -> bool:
    """Whether a person reads the output, and not a log."""
    return sys.stdout is not None and sys.stdout.isatty()


def qr_code(text: str) -> str:
    code, drawn = segno.make(text, error="l", micro=False), io.StringIO()
    try:
        "█▀▄".encode(_encoding())
    except UnicodeEncodeError:
        code.terminal(drawn, border=2)  # twice the size, in spaces and ANSI's reverse video
    else:
        code.terminal(drawn, border=2, compact=True)
    rows = drawn.getvalue().splitlines()
    # It is drawn for a dark terminal, and not every camera reads a negative.
    return "\n".join(f"{_WHITE_ON_BLACK}{row}{_PLAIN}" if is_watched() else row for row in rows)


def _encoding() -> str:
    return getattr(sys.stdout, "encoding", None) or "ascii"
