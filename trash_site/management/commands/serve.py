"""Starting the site: check what it stands on, migrate, listen and greet."""

import ipaddress
import logging
import os
import sqlite3
import sys
import threading
from argparse import ArgumentTypeError
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.db import connection, connections
from django.urls import reverse

from games.accounts.models import User
from games.live import runtime, worker
from games.site.services import note_variables
from trash_site import static_files
from trash_site.config import data_folder, environment
from trash_site.database import checkpoints, daily_backups, second_folder, sqlite, sqlite_waits
from trash_site.errors import SetupError, one_line
from trash_site.owner import link
from trash_site.server import listening
from trash_site.server.greeting import greeting

logger = logging.getLogger(__name__)


EXIT_SECONDS = 3
SECRET_SECONDS = 1


def port_number(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) <= 65535):
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument(
            "--port", type=port_number, default=8000, help="0 takes any free one (default: 8000)"
        )
        parser.add_argument(
            "--lan", action="store_true", help="serve the home network, and show a QR code for it"
        )

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        host = (host or "").strip() or ("0.0.0.0" if lan else "127.0.0.1")
        serve(host, port, lan=lan)


def serve(host: str, port: int, *, lan: bool = False) -> None:
    for warning in environment.misspellings():
        logger.warning(warning)
    address = listening.resolve(host)
    if lan:
        _require_home_network(address)
    listening.require_free(address, port)
    _require_redis()
    secret = _stored_secret()
    call_command("migrate", verbosity=0)
    if _stored_secret() != secret:
        _start_again()
    _warn_of_data_left_behind()
    note_variables()
    set_up_path = "" if link.has_admin() else link.path()
    connections.close_all()
    _bound_database_waits()
    if lan or not settings.TRASH_PUBLIC_URL:
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *listening.host_names(host, address)]
    # In a container, which cannot know its host's address. A mail's links then lead to where the
    # owner saved its settings, so that needs mail to be set there, or not at all.
    if listening.is_everywhere(address) and not (
        lan or settings.TRASH_PUBLIC_URL or settings.TRASH_MAIL_CONFIGURED
    ):
        settings.TRASH_ANSWERS_TO_ANY_ADDRESS = True
        settings.ALLOWED_HOSTS += listening.NO_STRANGERS_NAMES

    # Not at the top: importing the launcher installs Twisted's reactor, even for `--help`.
    from trash_site.asgi import application
    from trash_site.server.launcher import run_daphne, stop

    # Load now what the first visitor would wait for.
    reverse("home")
    static_files.fingerprint()

    is_restarting, same_port = threading.Event(), list[str]()

    async def follow_secret() -> None:
        if await worker.chores.run(_stored_secret) not in ("", secret):
            logger.info("A restore has brought another secret, so the site is starting again")
            is_restarting.set()
            stop()

    def started(taken: int) -> None:
        same_port.extend([] if port else ["--port", str(taken)])
        runtime.start()
        runtime.repeat(SECRET_SECONDS, follow_secret, lambda: not is_restarting.is_set())
        checkpoints.start()
        daily_backups.start()
        second_folder.start()
        if lan and (origins := listening.network_origins(address, taken)):
            settings.TRASH_LINK_ORIGIN = settings.TRASH_PUBLIC_URL or origins[0]
        print(greeting(address, taken, lan=lan, set_up_path=set_up_path), flush=True)

    run_daphne(application, address, port, on_start=started, on_stop=runtime.stop)
    if is_restarting.is_set():
        _start_again(*same_port)
    # Python waits for every thread before it exits, and one may be stuck in a dead disk or server.
    deadline = threading.Timer(EXIT_SECONDS, os._exit, [0])
    deadline.daemon = True
    deadline.start()
    if connection.vendor == "sqlite":
        with suppress(OSError, sqlite3.Error):  # the next start does it
            checkpoints.checkpoint(sqlite.live_database())


def _warn_of_data_left_behind() -> None:
    old = Path(settings.DATA_DIR, data_folder.DATABASE_FILE)
    if connection.vendor == "postgresql" and old.exists() and not User.objects.exists():
        logger.warning(
            "PostgreSQL is empty, and there is a site in %s. To keep that one, stop now and run "
            "`trash-site move_to_postgresql`.",
            old,
        )


def _stored_secret() -> str:
    """Empty if the site does not use that file, or cannot just now."""
    if not data_folder.given_secret():
        with suppress(OSError):
            path = Path(settings.DATA_DIR, data_folder.SECRET_FILE)
            return data_folder.usable_secret(path.read_text("utf-8", "replace"))
    return ""


def _start_again(*more_arguments: str) -> NoReturn:
    """As the same process. Every cookie's name follows the secret, and is fixed at the start."""
    sys.stdout.flush()
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:], *more_arguments])


def _bound_database_waits() -> None:
    if connection.vendor == "sqlite":
        sqlite_waits.start()
    else:
        from trash_site.database.postgresql import watchdog  # which needs an extra

        watchdog.start()


def _require_home_network(address: str) -> None:
    if settings.SECURE_SSL_REDIRECT:
        raise SetupError(
            "--lan serves plain HTTP, which an https TRASH_PUBLIC_URL rules out. Drop one."
        )
    if ipaddress.ip_address(address).is_loopback:
        raise SetupError(f"No other device can reach {address}. With --lan, leave out --host.")


def _require_redis() -> None:
    if not settings.REDIS_URL:
        return
    import redis  # an extra, which one-process sites do not have

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5) as client:
            client.ping()
    except (redis.RedisError, TypeError, ValueError) as error:
        raise SetupError(
            f"Cannot connect to Redis: {one_line(error)}. "
            "Check REDIS_URL, and that the server is running."
        ) from None
