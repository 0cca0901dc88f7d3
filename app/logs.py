"""The server's log: warnings and faults only, and never anything that opens a seat or a channel."""

import logging
import re
from typing import Any

# Tokens and invites are 32 hexadecimal digits.
_SECRET = re.compile(r"[0-9a-f]{32,}|(?<=/webhooks/)\d+/[\w-]+")


def without_secrets(text: str) -> str:
    return _SECRET.sub("[secret]", text)


class Discreet(logging.Formatter):
    """It works on the finished text, so it covers other libraries' lines and tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {"class": "app.logs.Discreet", "format": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}
