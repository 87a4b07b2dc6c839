"""What the server says when it starts."""

import io
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import segno
from django.conf import settings
from django.db import connection

from trash_site.config import environment
from trash_site.config.addresses import host_header

from . import listening


def greeting(address: str, port: int, *, lan: bool, has_admin: bool) -> str:
    everywhere = listening.is_everywhere(address)
    own = f"http://{host_header('127.0.0.1' if everywhere else address)}:{port}"
    site = settings.TRASH_PUBLIC_URL or own
    lines = [f"Trash is at {site}/" + (f" (listening on {own}/)" if site != own else "")]
    if lan:
        lines += _invitation(listening.network_origins(address, port))
    if connection.vendor == "sqlite":
        lines.append(f"The games are kept in {connection.settings_dict['NAME']}")
    if settings.TRASH_INVITATION_ONLY:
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
