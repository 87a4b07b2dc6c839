"""Ends a server's waits on a PostgreSQL that hangs. One that is only slow is left to work.

A statement just notes when it began. If it lasts, one thread asks the database on a fresh
connection whether it is there. If not, every wait is cut, and no other begins until it is back.
"""

import logging
import socket
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Any

import psycopg
from django.db import connection
from psycopg.errors import ConnectionTimeout

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
SUSPECT_SECONDS = 1.5
ANSWER_SECONDS = 2
LOCK_SECONDS = 5
# For a database that answers others, and never this statement.
LONGEST_SECONDS = 60
NO_ANSWER = "the database did not answer"
# By name, since a pooler hides which process of PostgreSQL's has a statement.
APPLICATION = "trash-site server"
CANCEL_THE_BLOCKED = """
    SELECT pg_cancel_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name = %s
    AND wait_event_type = 'Lock' AND query_start < now() - %s * interval '1 second'
"""

_waits: dict["WatchedConnection", float] = {}
_hanging = threading.Event()


class WatchedConnection(psycopg.Connection[Any]):
    was_cut = False

    def wait(self, *args: Any, **kwargs: Any) -> Any:
        """Every statement, commit and rollback waits here."""
        _waits[self] = time.monotonic()
        try:
            return super().wait(*args, **kwargs)
        except psycopg.OperationalError:
            if self.was_cut:
                raise psycopg.OperationalError(NO_ANSWER) from None
            raise
        finally:
            _waits.pop(self, None)

    def execute_within(self, seconds: float, query: str, values: Sequence[object] = ()) -> None:
        """With a deadline of its own, for a connection that no watchdog looks after."""
        has_ended = threading.Event()

        def keep_time() -> None:
            while not has_ended.wait(seconds):
                self.cut()

        threading.Thread(target=keep_time, daemon=True).start()
        try:
            self.execute(query, values)
        finally:
            has_ended.set()

    def cut(self) -> None:
        """From another thread. The wait ends as if the database had hung up."""
        with suppress(OSError, psycopg.Error):
            began = _waits.get(self)
            with socket.socket(fileno=socket.dup(self.fileno())) as line:
                # Had the wait ended meanwhile, that number might now be someone else's socket.
                if began is not None and _waits.get(self) == began:
                    self.was_cut = True
                    line.shutdown(socket.SHUT_RDWR)


def start() -> None:
    """Call with no connection open. Commands and migrations never do, so they may take any time."""
    database: Any = connection
    options = database.settings_dict["OPTIONS"]
    database.close_pool()
    options["pool"]["connection_class"] = WatchedConnection
    options.setdefault("application_name", APPLICATION)
    address = database.get_connection_params() | {"connect_timeout": ANSWER_SECONDS}
    threading.Thread(target=_watch, args=[address], name="watchdog", daemon=True).start()


def refuse_if_hanging() -> None:
    if _hanging.is_set():
        raise psycopg.OperationalError(NO_ANSWER)


def look(address: dict[str, Any]) -> None:
    if not _hanging.is_set() and not _waiting_for(SUSPECT_SECONDS):
        return
    if _answers(address):
        if _hanging.is_set():
            logger.info("PostgreSQL answers again")
        _hanging.clear()
    elif not _hanging.is_set():
        logger.error("PostgreSQL does not answer. Moves and pages are refused until it does.")
        _hanging.set()
    for each in _waiting_for(0 if _hanging.is_set() else LONGEST_SECONDS):
        each.cut()


def _watch(address: dict[str, Any]) -> None:
    while True:
        time.sleep(LOOK_SECONDS)
        try:
            look(address)
        except Exception:  # such as no file to spare for the question
            logger.exception("The database could not be checked")


def _waiting_for(seconds: float) -> list[WatchedConnection]:
    now = time.monotonic()
    return [each for each, began in _waits.copy().items() if now - began >= seconds]


def _answers(address: dict[str, Any]) -> bool:
    """A refusal is an answer too. The question frees what has waited too long for a lock."""
    try:
        probe = WatchedConnection.connect(autocommit=True, **address)
    except psycopg.Error as error:
        return not isinstance(error, ConnectionTimeout)
    values = [address["application_name"], LOCK_SECONDS]
    with closing(probe), suppress(psycopg.Error):
        probe.execute_within(ANSWER_SECONDS, CANCEL_THE_BLOCKED, values)
    return not probe.was_cut
