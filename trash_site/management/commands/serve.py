"""Starting the site: check what it stands on, migrate, listen and greet."""

import io
import ipaddress
import logging
import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
import threading
from argparse import ArgumentTypeError
from contextlib import suppress
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.db import connection, connections
from django.urls import reverse

from games.accounts.models import User
from games.live import runtime
from games.tools import site_settings
from trash_site import static_files
from trash_site.config import environment
from trash_site.config.environment import host_header
from trash_site.database import checkpoints, daily_backups, sqlite, sqlite_waits
from trash_site.errors import SetupError, one_line
from trash_site.server import listening

logger = logging.getLogger(__name__)


EXIT_SECONDS = 3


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
    call_command("migrate", verbosity=0)
    has_admin = User.objects.filter(is_superuser=True, is_active=True).exists()
    connections.close_all()
    _bound_database_waits()
    if lan or not settings.TRASH_PUBLIC_URL:
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *listening.host_names(host, address)]

    # Not at the top: importing the launcher installs Twisted's reactor, even for `--help`.
    from trash_site.asgi import application
    from trash_site.server.launcher import run_daphne

    # Load now what the first visitor would wait for.
    reverse("home")
    static_files.fingerprint()

    def started(port: int) -> None:
        runtime.start()
        checkpoints.start()
        daily_backups.start()
        if lan and (origins := listening.network_origins(address, port)):
            settings.TRASH_LINK_ORIGIN = settings.TRASH_PUBLIC_URL or origins[0]
        print(greeting(address, port, lan=lan, has_admin=has_admin), flush=True)

    run_daphne(application, address, port, on_start=started, on_stop=runtime.stop)
    # Python waits for every thread before it exits, and one may be stuck in a dead disk or server.
    deadline = threading.Timer(EXIT_SECONDS, os._exit, [0])
    deadline.daemon = True
    deadline.start()
    if connection.vendor == "sqlite":
        with suppress(OSError, sqlite3.Error):  # the next start does it
            checkpoints.checkpoint(sqlite.live_database())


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


def greeting(address: str, port: int, *, lan: bool, has_admin: bool) -> str:
    everywhere = listening.is_everywhere(address)
    own = f"http://{host_header('127.0.0.1' if everywhere else address)}:{port}"
    site = settings.TRASH_PUBLIC_URL or own
    lines = [f"Trash is at {site}/" + (f" (listening on {own}/)" if site != own else "")]
    if lan:
        lines += _invitation(listening.network_origins(address, port))
    if connection.vendor == "sqlite":
        lines.append(f"The games are kept in {connection.settings_dict['NAME']}")
    if site_settings.is_by_invitation():
        first = "" if has_admin else " To let yourself in, make an admin and log in."
        lines.append(f"It is by invitation only.{first}")
    if not has_admin:
        lines.append(f"To make an admin for {site}/admin/, run: {_command()} createsuperuser")
    if settings.DEBUG:
        lines.append("TRASH_DEBUG is on: error pages show the site's secrets and hidden cards.")
    return "\n".join([*lines, "Press Ctrl-C to stop."])


def _invitation(origins: list[str]) -> list[str]:
    if not origins:
        return ["This machine is on no network, so only it can play. Join one and start again."]
    first, *others = (f"{origin}/" for origin in origins)
    lines = [f"On a phone on the same network, open {first} or scan this:", _qr_code(first)]
    if others:
        lines.append(f"If that does not open, try {' or '.join(others)}")
    return lines


def _qr_code(url: str) -> str:
    code, drawing = segno.make_qr(url), io.StringIO()
    if "utf" not in (sys.stdout.encoding or "").lower():
        code.terminal(drawing, border=2)
        return drawing.getvalue()
    code.terminal(drawing, border=2, compact=True)
    if not sys.stdout.isatty() or sys.platform == "win32":
        return drawing.getvalue()
    # White on black whatever the theme, since some phones cannot read an inverted code.
    return "".join(f"\x1b[97;40m{line}\x1b[0m\n" for line in drawing.getvalue().splitlines())


def _command() -> str:
    """How to run another command on the same site, in the way that this one was run."""
    program = Path(sys.argv[0])
    if program.name == "manage.py":
        command = f"{_callable_as(sys.executable)} {_quoted(str(program))}"
    elif program.name == "__main__.py":
        command = f"{_callable_as(sys.executable)} -m trash_site"
    else:
        command = _callable_as(str(program))
    if environment.text("TRASH_DATA_DIR") and sys.platform != "win32":
        return f"TRASH_DATA_DIR={_quoted(str(settings.DATA_DIR))} {command}"
    return command


def _callable_as(program: str) -> str:
    """By its bare name if the PATH leads there."""
    name = Path(program).name.removesuffix(".exe")
    found = shutil.which(name)
    return name if found and Path(found).parent == Path(program).parent else _quoted(program)


def _quoted(path: str) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)
