"""Django admin. Pages only read; each change is an operation, which calls a service."""

from . import clubs, games, groups, log, people, reports, results

__all__ = ["clubs", "games", "groups", "log", "people", "reports", "results"]
