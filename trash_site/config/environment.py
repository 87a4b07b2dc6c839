"""Reads single variables. Stray spaces are ignored, and an empty variable counts as unset."""

import difflib
import os
import zoneinfo
from collections.abc import Sequence
from urllib.parse import SplitResult, urlsplit

from trash_site.errors import SetupError

NAMES = (
    "DATABASE_URL",
    "REDIS_URL",
    "TRASH_ALLOWED_HOSTS",
    "TRASH_BACKUPS_KEPT",
    "TRASH_DATA_DIR",
    "TRASH_DEBUG",
    "TRASH_EMAIL_FROM",
    "TRASH_EMAIL_URL",
    "TRASH_INVITATION_ONLY",
    "TRASH_LIMIT_SCALE",
    "TRASH_LOG_LEVEL",
    "TRASH_PACE",
    "TRASH_PUBLIC_URL",
    "TRASH_SECRET_KEY",
    "TRASH_TIME_ZONE",
    "TRASH_TRUSTED_PROXIES",
)
YES = ("1", "true", "yes", "on")
NO = ("0", "false", "no", "off")


def text(name: str) -> str:
    value = os.environ.get(name, "").strip()
    if not value.isprintable():
        raise SetupError(f"{name} holds a line break or an unreadable character. Type it again.")
    return value


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name).lower() or "0"
    if value not in YES + NO:
        raise SetupError(f"{name} cannot be {value!r}. Use 1 for on or 0 for off.")
    return value in YES


def choice(name: str, choices: Sequence[str], default: str) -> str:
    value = text(name).lower() or default
    if value not in choices:
        raise SetupError(f"{name} cannot be {value!r}. Use one of: {', '.join(choices)}.")
    return value


def factor(name: str, least: float, most: int) -> float:
    value = text(name) or "1"
    try:
        if least <= float(value) <= most:
            return float(value)
    except ValueError:
        pass
    raise SetupError(
        f"{name} cannot be {value!r}. Use a number from {least} to {most}; 1 is usual."
    )


def count(name: str, default: int, most: int) -> int:
    value = text(name) or str(default)
    if not (value.isdecimal() and len(value) < 10 and int(value) <= most):
        raise SetupError(f"{name} cannot be {value!r}. Use a whole number from 0 to {most}.")
    return int(value)


def time_zone(name: str) -> str:
    value = text(name) or "UTC"
    if value == "UTC":
        return value
    for zone in zoneinfo.available_timezones():
        if zone.lower() == value.lower().replace(" ", "_"):
            return zone
    raise SetupError(f"{name} cannot be {value!r}. Use a zone's name, such as Europe/London.")


def url(name: str, schemes: Sequence[str], example: str) -> SplitResult | None:
    """The message never repeats the value, which may hold a password."""
    if not (value := text(name)):
        return None
    try:
        parts = urlsplit(value)
        readable = parts.port != 0 and not parts.fragment
    except ValueError:
        readable = False
    if not readable:
        raise SetupError(
            f"{name} cannot be read. Write it like {example}, "
            "and percent-encode any punctuation in a password."
        )
    if parts.scheme not in schemes or "://" not in value:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise SetupError(f"{name} must start with {starts}. Write it like {example}.")
    return parts


def misspellings() -> list[str]:
    """A warning for each TRASH_* variable that the site does not read."""
    warnings = []
    for name in sorted(os.environ):
        if name.startswith("TRASH_") and name not in NAMES:
            close = difflib.get_close_matches(name, NAMES, 1, cutoff=0.75)
            hint = f" Did you mean {close[0]}?" if close else ""
            warnings.append(f"{name} is not a setting, and is ignored.{hint}")
    return warnings
