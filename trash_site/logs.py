"""Log lines that hold no secret, and that a visitor's text cannot forge."""

import logging
import re
from typing import Any

from .errors import one_line

# Reset, seat and club links carry a long random token as one part of their path. A door's is short.
TOKEN = re.compile(r"(?<=/)(?<!://)[^/\s]{16,}|(?<=/in/)[^/\s]+")
QUERY = re.compile(r"(?<=\S)\?\S+")
# PostgreSQL quotes a row that it refuses, and a game's row holds its hidden cards.
QUOTED_ROW = re.compile(r"(?<=Failing row contains ).*")
LONGEST_MESSAGE = 1000

# The cause of these lies outside the code, so a traceback would only bury it.
NO_TRACEBACK = {
    "django.core.exceptions.RequestDataTooBig",
    "django.core.exceptions.TooManyFieldsSent",
    "django.core.exceptions.TooManyFilesSent",
    "django.core.exceptions.BadRequest",
    "django.core.exceptions.PermissionDenied",
    "django.http.multipartparser.MultiPartParserError",
    "django.db.utils.InterfaceError",
    "django.db.utils.OperationalError",
    "redis.exceptions.BusyLoadingError",
    "redis.exceptions.ConnectionError",
    "redis.exceptions.TimeoutError",
}


class SafeFormatter(logging.Formatter):
    """One line for each record. Only a traceback follows it, indented."""

    def format(self, record: logging.LogRecord) -> str:
        message, trace = record.getMessage(), ""
        if record.exc_info and (error := record.exc_info[1]):
            kind = type(error)
            if f"{kind.__module__}.{kind.__name__}" not in NO_TRACEBACK:
                trace = self.formatException(record.exc_info)
            elif str(error) not in message:
                message += f" ({kind.__name__}: {one_line(error)})"
        message = QUERY.sub("?...", TOKEN.sub("...", message[:LONGEST_MESSAGE]))
        time = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        lines = [f"{time} {record.levelname} {record.name}: {message}"]
        lines += [f"  {line}" for line in trace.split("\n") if line]
        return "\n".join(_printable(QUOTED_ROW.sub("...", line)) for line in lines)


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def configuration(level: str) -> dict[str, Any]:
    """Libraries stay at warnings, since their chatter includes queries and cookies."""
    libraries = "ERROR" if level == "ERROR" else "WARNING"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"safe": {"()": SafeFormatter}},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
        "root": {"handlers": ["console"], "level": libraries},
        "loggers": {
            "django": {"handlers": [], "level": libraries},
            # Its advice names a setting that nobody can edit here. See error_pages.py.
            "django.security.DisallowedHost": {"level": "CRITICAL"},
            "django.utils.autoreload": {"level": "INFO"},
            "games": {"level": level},
            "trash_site": {"level": level},
        },
    }
